import { LIMITS } from "./limits";
import { groupBy, joined } from "./multimap";
import { openWorkOf, type OpenWork } from "./open-work";
import type { PlanNode } from "./plan/node";
import { perVersion } from "./plan/plan";
import { mostUrgentWaiters, urgencyScale } from "./urgency";

/** A plan's unfinished work, the same for every caller. */
export interface Backlog {
  /** Tasks that could start now, in next-task order. */
  readonly ready: readonly PlanNode[];
  readonly underWay: readonly PlanNode[];
  readonly inReview: readonly PlanNode[];
  readonly blocked: readonly PlanNode[];
  /** The topmost drafts. */
  readonly drafts: readonly PlanNode[];
  /** The topmost nodes that a dependency, a workflow or a problem keeps from starting. */
  readonly waiting: readonly PlanNode[];
  /** The more urgent work that moved a ready task up. */
  readonly neededBy: ReadonlyMap<PlanNode, PlanNode>;
}

export const backlogOf = perVersion((plan): Backlog => {
  const { releases } = plan;
  const urgencyOf = urgencyScale(plan);
  const parts = plan.roots.map((root) => openWorkOf(root, releases, urgencyOf));
  const all = <K extends keyof OpenWork>(list: K): OpenWork[K][number][] =>
    joined<OpenWork[K][number]>(parts.map((part) => part[list]));

  const needed = mostUrgentWaiters(all("waiters"));
  const neededBy = new Map<PlanNode, PlanNode>();
  const ranks = groupBy(all("ready"), ({ node, urgency, depth }) => {
    if (node.note.returned) return -Infinity;
    const waiter = needed.get(node);
    if (waiter && waiter.urgency < urgency) neededBy.set(node, waiter.node);
    return Math.min(urgency, waiter?.urgency ?? Infinity) * (LIMITS.depth + 1) - depth;
  });
  const ready = joined([...ranks].sort(([a], [b]) => a - b).map(([, group]) => group)).map(({ node }) => node);
  return {
    ready,
    underWay: all("underWay"),
    inReview: all("inReview"),
    blocked: all("blocked"),
    drafts: all("drafts"),
    waiting: all("waiting"),
    neededBy,
  };
});
