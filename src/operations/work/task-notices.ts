import { addBounded } from "../../domain/bounded-collections";
import { claimedTasks, claimOn, isSameProcess, type Caller, type Claim } from "../../domain/claims";
import { blockingAncestor } from "../../domain/dependencies";
import { inheritedFeedback } from "../../domain/life-cycle/feedback";
import { bodyOf } from "../../domain/note";
import { labelOf, NODE } from "../../domain/plan/item";
import type { PlanNode } from "../../domain/plan/node";
import { Plan } from "../../domain/plan/plan";
import { flagsOn } from "../../domain/recheck";
import { criteriaDigest } from "../../notes/criteria";
import { readClaims } from "../../store/claims-file";
import { PlanChange } from "../../store/plan-change";
import { meantBy } from "../find-notes";
import { forAgent, type Session } from "../session";
import { unmetBoxesOf } from "./checked";

/**
 * Tells an agent, once, what has changed under a task that it holds: its boxes, a requirement, or a node above it.
 * `named` is the node that the call is about, by which a subagent that left out its name is known.
 */
export async function taskNotices(session: Session, named: string | undefined, most: number): Promise<string[]> {
  const { store, caller } = session;
  const notices: string[] = [];
  for (const plan of store.index.plans) {
    const claims = await readClaims(store, plan);
    const own = new Map([...claims].filter(([, claim]) => isSameProcess(claim, caller)));
    for (const { node, claim } of claimedTasks(plan, own)) {
      if (claim.name !== caller.name && !(named && meantBy(plan, NODE, named).includes(node))) continue;
      const { told } = forAgent(session, claim.name).state;
      for (const notice of [boxesNotice, flagNotice, feedbackNotice, ancestorNotice]) {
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

const MAX_TOLD = 2_000;

function isNews(told: Set<string>, key: string): boolean {
  const wasTold = told.has(key);
  addBounded(told, key, MAX_TOLD);
  return !wasTold;
}

/** What the agent has to be told before a number or "all" can mean the boxes that it saw. */
function boxesKey(node: PlanNode, claim: Claim): string | undefined {
  const boxes = criteriaDigest(bodyOf(node.note));
  return claim.boxes === undefined || claim.boxes === boxes ? undefined : `${node.id} ${claim.since} ${boxes}`;
}

/** Whether the boxes have changed since the brief, and the agent has not been told. */
export function hasUnseenBoxes(session: Session, { claims, caller }: PlanChange, node: PlanNode): boolean {
  const claim = claimOn(node, claims);
  // A shell command remembers nothing, so it could never have been told.
  const key = claim && caller.process !== undefined && isSameProcess(claim, caller) && boxesKey(node, claim);
  return typeof key === "string" && !forAgent(session, caller.name).state.told.has(key);
}

function boxesNotice({ node, claim, told }: Holder): string | undefined {
  const key = boxesKey(node, claim);
  if (key === undefined || !isNews(told, key)) return undefined;
  const boxes = unmetBoxesOf(node).map(({ number, text }) => `${number}. ${text}`);
  return `The boxes of your task ${labelOf(node)} have changed since its brief (get_node has all). Unmet now: ${boxes.join("; ") || "none"}`;
}

function ancestorNotice({ node, claim, told }: Holder): string | undefined {
  const above = blockingAncestor(node);
  if (!above || !isNews(told, `${node.id} ${claim.since} ${above.id} ${above.status}`)) return undefined;
  return `${labelOf(above)}, above your task ${labelOf(node)}, is now ${above.status}. Read why with get_node, and pause_task unless the work is still wanted.`;
}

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
  const feedback = inheritedFeedback(node);
  if (feedback.length <= (claim.feedback ?? Infinity) || !isNews(told, `${node.id} ${claim.since} ${feedback.length}`))
    return undefined;
  return `A person has answered a question above your task ${labelOf(node)}. Read the answer with get_node.`;
}
