import type { PlanNode } from "../../domain/plan/node";
import { memoizeByVersion } from "../../domain/plan/plan";
import { flaggedWork } from "../../domain/recheck";
import { laterDependencies } from "../../domain/release-conflicts";

/** What is hidden inside a card shows on the card, so each mark is also on the ancestors in the same release. */
export interface Marks {
  /** With the later work that it depends on. */
  readonly late: ReadonlyMap<PlanNode, PlanNode>;
  readonly flagged: ReadonlyMap<PlanNode, unknown>;
}

export const marksOf = memoizeByVersion((plan): Marks => ({
  late: passedUp(laterDependencies(plan)),
  flagged: passedUp(flaggedWork(plan)),
}));

function passedUp<T>(own: ReadonlyMap<PlanNode, T>): Map<PlanNode, T> {
  const marked = new Map(own);
  for (const [node, value] of own) {
    for (let up = node.parent; up && up.release === node.release && !marked.has(up); up = up.parent) {
      marked.set(up, value);
    }
  }
  return marked;
}
