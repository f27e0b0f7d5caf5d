import { isClosed } from "./life-cycle/status-traits";
import type { Release } from "./plan/item";
import type { PlanNode } from "./plan/node";
import { memoizeByVersion } from "./plan/plan";
import { isBug } from "./roll-up";
import { PRIORITIES } from "./vocabulary";

/** Lower is sooner: by release, with unplanned and shipped last, then by priority. An urgent bug waits for no release. */
export type Urgency = number;

export const urgencyScale = memoizeByVersion((plan): ((node: PlanNode) => Urgency) => {
  const ranks = new Map<Release | undefined, number>();
  for (const release of plan.releases) if (release.note.status === "planned") ranks.set(release, ranks.size);
  return (node) => {
    const { priority } = node;
    const rank = ranks.get(node.release) ?? (priority === "P1" && isBugWork(node) ? 0 : ranks.size);
    return rank * PRIORITIES.length + PRIORITIES.indexOf(priority);
  };
});

/** A bug, or a part of one. */
export function isBugWork(node: PlanNode): boolean {
  return isBug(node.note) || (node.parent !== undefined && isBugWork(node.parent));
}

/** A node that waits on dependencies, with the urgency of the most urgent work at or below it. */
export interface Waiter {
  readonly node: PlanNode;
  readonly urgency: Urgency;
}

/**
 * For each node that others wait on, directly or not, the most urgent of those. The search ends at the first node for
 * which `stopsAt` is true.
 */
export function mostUrgentWaiters(
  waiters: readonly Waiter[],
  stopsAt?: (node: PlanNode) => boolean,
): Map<PlanNode, Waiter> {
  const needed = new Map<PlanNode, Waiter>();
  const followed = new Set<PlanNode>();

  // The most urgent go first, so no node has to be visited twice.
  for (const waiter of waiters.toSorted((a, b) => a.urgency - b.urgency)) {
    const queue = [...waiter.node.dependsOn];
    for (let node = queue.pop(); node; node = queue.pop()) {
      if (stopsAt?.(node)) return needed;
      if (needed.has(node) || isClosed(node.status) || node.rollUp.delivered) continue;
      needed.set(node, waiter);
      for (const child of node.unsortedChildren) queue.push(child);
      for (let above: PlanNode | undefined = node; above && !followed.has(above); above = above.parent) {
        followed.add(above);
        for (const dependency of above.dependsOn) queue.push(dependency);
      }
    }
  }
  return needed;
}
