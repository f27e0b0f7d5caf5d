import { NODE } from "../../domain/plan/item";
import type { PlanNode } from "../../domain/plan/node";
import { find } from "../naming";
import { readPlan, type Target } from "../plans";
import type { Session } from "../session";
import { startOf, workLines } from "./logged-work";

/**
 * Log lines for what changed in the code since a task was last started, if they are `wanted` for it.
 * Git is asked before the lock is taken, so that others don't wait for it.
 */
export async function codeChanges(
  session: Session,
  target: Target & { node: string },
  wanted: (node: PlanNode) => boolean = () => true,
): Promise<string[]> {
  const { code, startCommit, startTime } = await readPlan(session, target, (plan) => {
    const node = find(plan, NODE, target.node);
    return { code: wanted(node) ? session.workspace?.codeOf(plan) : undefined, ...startOf(node) };
  });
  const work = startCommit === undefined ? undefined : await code?.workSince(startCommit, startTime);
  return work ? workLines(work) : [];
}
