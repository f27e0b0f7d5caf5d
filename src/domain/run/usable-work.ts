import { doubtfulOutcomeOf } from "../checks/doubtful-outcome";
import { allDependencies, isCancelled, isMet } from "../dependencies";
import { hasOwnWork } from "../life-cycle/own-status";
import { blocksChildren, isCounted } from "../life-cycle/status-traits";
import type { PlanNode } from "../plan/node";
import { isBug } from "../roll-up";
import { awaitsMerge, type RunBranches } from "./branches";

/**
 * Tells whether a run may build on a node: it is done, or it is in review with work that has passed its checks in the
 * run's branch. A preview counts the tasks in `assumed` as that far too.
 */
export function usableWork(
  branches: RunBranches,
  missingWork: ReadonlySet<string>,
  assumed: ReadonlySet<PlanNode> = new Set(),
): (node: PlanNode) => boolean {
  const known = new Map<PlanNode, boolean>();

  const isUsable = (node: PlanNode): boolean => {
    // False while it is being decided, which ends a loop of dependencies.
    if (!known.has(node)) known.set(node, false).set(node, decide(node));
    return known.get(node)!;
  };

  const decide = (node: PlanNode): boolean => {
    if (assumed.has(node) || isCancelled(node)) return true;
    if (awaitsMerge(node, branches) || missingWork.has(node.id)) return false;
    const { own, isTask } = node.rollUp;
    const parts = node.unsortedChildren.filter((child) => isCounted(child.status) && !isBug(child.note));
    if (!parts.every(isUsable)) return false;
    if (isMet(node)) return true;
    // A task whose own dependency was sent back is not usable until that is fixed.
    if (isTask) return own === "in-review" && hasPassed(node, branches) && allDependencies(node).every(isUsable);
    return !blocksChildren(own) && !node.note.broken && !hasOwnWork(node.note, own);
  };

  return isUsable;
}

function hasPassed(node: PlanNode, { mergedCommits }: RunBranches): boolean {
  const { merged } = node.note.content.history;
  return merged !== undefined && mergedCommits.has(merged.commit) && !doubtfulOutcomeOf(node);
}
