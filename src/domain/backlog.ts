import { isMet } from "./dependencies";
import { LIMITS } from "./limits";
import { flatten, Multimap } from "./multimap";
import { openWorkOf, type OpenWork, type ReadyTask } from "./open-work";
import { memoizeBySubtree, type PlanNode } from "./plan/node";
import { memoizeByVersion, type Plan } from "./plan/plan";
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
  /** For each ready task that was moved up, the more urgent node that depends on it. */
  readonly neededBy: ReadonlyMap<PlanNode, PlanNode>;
}

/** A ready task, with the urgency of the `waiter` that moved it up, if one did. */
interface Ranked extends ReadyTask {
  readonly waiter?: PlanNode;
}

/** One top-level node's share of the backlog. */
interface SubtreeBacklog {
  readonly work: OpenWork;
  /** Its ready tasks, with the urgency that its own waiters give them. */
  readonly tasks: readonly Ranked[];
  /** Set if any of its waiting nodes depends on another subtree. Their urgency is then spread over the whole plan. */
  readonly crossWaiters: readonly Waiter[];
  readonly nonNodeVersion: number;
}

const subtreeBacklogOf = memoizeBySubtree(
  (root, plan: Plan): SubtreeBacklog => {
    const work = openWorkOf(root, urgencyScale(plan));
    let leavesSubtree = false;
    const needed = mostUrgentWaiters(work.waiters, (node) => (leavesSubtree = !node.isWithin(root)));
    const tasks = leavesSubtree ? work.ready : work.ready.map((task) => movedUp(task, needed));
    return { work, tasks, crossWaiters: leavesSubtree ? work.waiters : [], nonNodeVersion: plan.nonNodeVersion };
  },
  ({ work, nonNodeVersion }, plan) =>
    nonNodeVersion === plan.nonNodeVersion &&
    work.outsideDependencies.every(({ dependency, wasMet }) => isMet(dependency) === wasMet),
);

function movedUp(task: Ranked, needed: ReadonlyMap<PlanNode, Waiter>): Ranked {
  const waiter = task.isReturned ? undefined : needed.get(task.node);
  return waiter && waiter.urgency < task.urgency ? { ...task, urgency: waiter.urgency, waiter: waiter.node } : task;
}

export const backlogOf = memoizeByVersion((plan) => joinParts(plan.roots.map((root) => subtreeBacklogOf(root, plan))));

/** The backlog under another rule for dependencies. Of equally urgent tasks, those with more `weight` come first. */
export function backlogWhere(plan: Plan, isUsable: typeof isMet, weight?: Weight): Backlog {
  const parts = plan.roots.map((root) => openWorkOf(root, urgencyScale(plan), isUsable));
  return joinParts(
    parts.map((work) => ({ work, tasks: work.ready, crossWaiters: work.waiters })),
    weight,
  );
}

type Weight = (node: PlanNode) => number;

function joinParts(parts: readonly Omit<SubtreeBacklog, "nonNodeVersion">[], weight?: Weight): Backlog {
  const needed = mostUrgentWaiters(flatten(parts.map(({ crossWaiters }) => crossWaiters)));
  const neededBy = new Map<PlanNode, PlanNode>();
  const byRank = new Multimap<number, PlanNode>();
  for (const { tasks } of parts) {
    for (const task of tasks) {
      const { node, urgency, depth, isReturned, waiter } = needed.size > 0 ? movedUp(task, needed) : task;
      if (waiter) neededBy.set(node, waiter);
      // Returned work comes first, then the most urgent, then the deepest.
      const lead = weight ? Math.min(weight(node), LIMITS.depth) : depth;
      const rank = isReturned ? -Infinity : urgency * (LIMITS.depth + 1) - lead;
      byRank.add(rank, node);
    }
  }
  return {
    ready: flatten([...byRank.entries()].sort(([a], [b]) => a - b).map(([, nodes]) => nodes)),
    underWay: flatten(parts.map(({ work }) => work.underWay)),
    inReview: flatten(parts.map(({ work }) => work.inReview)),
    blocked: flatten(parts.map(({ work }) => work.blocked)),
    drafts: flatten(parts.map(({ work }) => work.drafts)),
    waiting: flatten(parts.map(({ work }) => work.waiting)),
    stranded: flatten(parts.map(({ work }) => work.stranded)),
    neededBy,
  };
}
