import { LIMITS } from "./limits";
import { flatten } from "./multimap";
import { openWorkOf, type OpenWork, type ReadyTask } from "./open-work";
import type { PlanNode } from "./plan/node";
import { memoizeByVersion } from "./plan/plan";
import { mostUrgentWaiters, urgencyScale, type Waiter } from "./urgency";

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
  /** The topmost unfinished nodes below a cancelled one. */
  readonly stranded: readonly PlanNode[];
  /** The more urgent work that moved a ready task up. */
  readonly neededBy: ReadonlyMap<PlanNode, PlanNode>;
}

/** A ready task, with the urgency of the `waiter` that moved it up, if one did. */
interface Ranked extends ReadyTask {
  readonly waiter: PlanNode | undefined;
}

/** A top-level node's tasks, ranked by its own waiters. If those wait on other work too, they are `farWaiters` instead. */
interface Ranking {
  readonly tasks: readonly Ranked[];
  readonly farWaiters: readonly Waiter[];
}

const rankings = new WeakMap<OpenWork, Ranking>();

function rankingOf(root: PlanNode, work: OpenWork): Ranking {
  const known = rankings.get(work);
  if (known) return known;
  let reachesOut = false;
  const needed = mostUrgentWaiters(work.waiters, (node) => (reachesOut = !node.isWithin(root)));
  const tasks = work.ready.map(({ node, urgency, depth, isReturned }) => {
    const task = { node, urgency, depth, isReturned, waiter: undefined };
    return reachesOut ? task : movedUp(task, needed);
  });
  const ranking = { tasks, farWaiters: reachesOut ? work.waiters : [] };
  rankings.set(work, ranking);
  return ranking;
}

function movedUp(task: Ranked, needed: ReadonlyMap<PlanNode, Waiter>): Ranked {
  const waiter = task.isReturned ? undefined : needed.get(task.node);
  return waiter && waiter.urgency < task.urgency ? { ...task, urgency: waiter.urgency, waiter: waiter.node } : task;
}

export const backlogOf = memoizeByVersion((plan): Backlog => {
  const { releases, roots } = plan;
  const urgencyOf = urgencyScale(plan);
  const parts = roots.map((root) => openWorkOf(root, releases, urgencyOf));
  const all = <K extends keyof OpenWork>(list: K): OpenWork[K][number][] =>
    flatten<OpenWork[K][number]>(parts.map((part) => part[list]));

  const ranked = parts.map((part, at) => rankingOf(roots[at] as PlanNode, part));
  const needed = mostUrgentWaiters(flatten(ranked.map(({ farWaiters }) => farWaiters)));
  const neededBy = new Map<PlanNode, PlanNode>();
  const ranks = new Map<number, PlanNode[]>();
  for (const { tasks } of ranked) {
    for (const task of tasks) {
      const { node, urgency, depth, isReturned, waiter } = needed.size > 0 ? movedUp(task, needed) : task;
      if (waiter) neededBy.set(node, waiter);
      const rank = isReturned ? -Infinity : urgency * (LIMITS.depth + 1) - depth;
      if (!ranks.get(rank)?.push(node)) ranks.set(rank, [node]);
    }
  }
  const ready = flatten([...ranks].sort(([a], [b]) => a - b).map(([, group]) => group));
  return {
    ready,
    underWay: all("underWay"),
    inReview: all("inReview"),
    blocked: all("blocked"),
    drafts: all("drafts"),
    waiting: all("waiting"),
    stranded: all("stranded"),
    neededBy,
  };
});
