import { claimOn, isSameProcess, type Caller, type Claim } from "../../domain/claims";
import { feedbackReaching } from "../../domain/life-cycle/feedback";
import { labelOf, NODE } from "../../domain/plan/item";
import type { PlanNode } from "../../domain/plan/node";
import { Plan } from "../../domain/plan/plan";
import { flagsOn } from "../../domain/recheck";
import { readClaims } from "../../store/claims-file";
import { matchesFor } from "../find-notes";
import { forAgent, type Session } from "../session";

/**
 * Tells an agent, once, what has changed under a task that it holds: a requirement, or a person's answer above it.
 * `named` is the node that the call is about, by which a subagent that left out its name is known.
 */
export async function taskNotices(session: Session, named: string | undefined, most: number): Promise<string[]> {
  const { store, caller } = session;
  const notices: string[] = [];
  for (const plan of store.index.plans) {
    const claims = await readClaims(store, plan);
    for (const [id, claim] of claims) {
      const node = isSameProcess(claim, caller) ? plan.byRef(id) : undefined;
      if (!node || !NODE.has(node) || !claimOn(node, claims)) continue;
      if (claim.name !== caller.name && !(named && matchesFor(plan, NODE, named).includes(node))) continue;
      const { told } = forAgent(session, claim.name).state;
      for (const notice of [flagNotice, feedbackNotice]) {
        const text = notices.length < most && notice({ plan, node, claim, caller, told });
        if (text) notices.push(text);
      }
    }
  }
  return notices;
}

interface Holder {
  readonly plan: Plan;
  readonly node: PlanNode;
  readonly claim: Claim;
  readonly caller: Caller;
  readonly told: Set<string>;
}

const isNews = (told: Set<string>, key: string): boolean => told.size !== told.add(key).size;

function flagNotice({ plan, node, caller, told }: Holder): string | undefined {
  const news = flagsOn(plan, node).filter(({ requirement }) => {
    const { digest, links } = requirement.note.visible();
    return isNews(told, `${node.id} ${requirement.id} ${digest} ${links.join()}`);
  });
  if (news.length === 0) return undefined;
  const what = news.slice(0, 3).map(({ requirement, reason }) => `${labelOf(requirement)} was ${reason}`);
  const then = caller.isUnattended
    ? "and meet them. A person confirms that"
    : 'then update_node(node, recheck: "confirm")';
  return `Requirements changed under your task ${labelOf(node)}: ${what.join("; ")}${news.length > 3 ? "; and more" : ""}. Read them with get_node, ${then}.`;
}

function feedbackNotice({ node, claim, told }: Holder): string | undefined {
  const feedback = feedbackReaching(node);
  if (feedback.length <= (claim.feedback ?? Infinity) || !isNews(told, `${node.id} ${claim.since} ${feedback.length}`))
    return undefined;
  return `A person has answered a question above your task ${labelOf(node)}. Read the answer with get_node.`;
}
