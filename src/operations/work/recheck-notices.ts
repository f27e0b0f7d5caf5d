import { claimOn, isSameProcess } from "../../domain/claims";
import { labelOf, NODE } from "../../domain/plan/item";
import { flagsOn, holdOn } from "../../domain/recheck";
import { readClaims } from "../../store/claims-file";
import type { Store } from "../../store/store";
import type { Session } from "../session";

const told = new WeakMap<Store, Set<string>>();

/** Tells an agent, once for each wording, that a requirement has changed under a task that it holds. */
export async function recheckNotices({ store, caller }: Session, most: number): Promise<string[]> {
  const notices: string[] = [];
  const known = told.get(store) ?? new Set();
  told.set(store, known);
  for (const plan of store.index.plans.filter(({ requirements }) => requirements.length > 0)) {
    const claims = await readClaims(store, plan);
    for (const [id, claim] of claims) {
      const node = plan.byRef(id);
      if (!isSameProcess(claim, caller) || !node || !NODE.has(node) || !claimOn(node, claims)) continue;
      const news = flagsOn(plan, node).filter(({ requirement }) => !known.has(`${id} ${holdOn(requirement)}`));
      if (news.length === 0 || notices.length >= most) continue;
      for (const { requirement } of news) known.add(`${id} ${holdOn(requirement)}`);
      const what = news.slice(0, 3).map(({ requirement, reason }) => `${labelOf(requirement)} was ${reason}`);
      notices.push(
        `Requirements changed under your task ${labelOf(node)}: ${what.join("; ")}${news.length > 3 ? "; and more" : ""}. ` +
          `Read them with get_node, then update_node(node, recheck: "confirm").`,
      );
    }
  }
  return notices;
}
