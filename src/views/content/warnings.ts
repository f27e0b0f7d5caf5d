import type { PlanNode } from "../../domain/plan/node";
import { memoizeByVersion } from "../../domain/plan/plan";
import { flaggedWork } from "../../domain/recheck";
import { laterDependencies } from "../../domain/release-conflicts";

/**
 * The warnings to show on cards. A card hides its descendants, so a warning is copied to ancestors in the same release.
 */
export interface Warnings {
  /** Maps a node to a dependency that is planned for a later release. */
  readonly late: ReadonlyMap<PlanNode, PlanNode>;
  readonly flagged: ReadonlyMap<PlanNode, unknown>;
}

export const warningsOf = memoizeByVersion((plan): Warnings => ({
  late: withAncestors(laterDependencies(plan)),
  flagged: withAncestors(flaggedWork(plan)),
}));

function withAncestors<T>(own: ReadonlyMap<PlanNode, T>): Map<PlanNode, T> {
  const marked = new Map(own);
  for (const [node, value] of own) {
    for (
      let ancestor = node.parent;
      ancestor && ancestor.release === node.release && !marked.has(ancestor);
      ancestor = ancestor.parent
    ) {
      marked.set(ancestor, value);
    }
  }
  return marked;
}
