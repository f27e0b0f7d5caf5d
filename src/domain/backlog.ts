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

/** Ready tasks, in tree order within each rank. A lower rank is sooner. */
interface Ranking {
  readonly byRank: Multimap<number, PlanNode>;
  readonly neededBy: readonly [task: PlanNode, waiter: PlanNode][];
}

/** One top-level node's share of the backlog. */
interface SubtreeBacklog {
  readonly work: OpenWork;
  /** What its own waiters need. */
  readonly needed: Needed;
  readonly ranking: Ranking;
  /** Set if any of its waiting nodes depends on another subtree. Their urgency is then spread over the whole plan. */
  readonly crossWaiters: readonly Waiter[];
  readonly nonNodeVersion: number;
}

type Needed = ReadonlyMap<PlanNode, Waiter>;

const subtreeBacklogOf = memoizeBySubtree(
  (root, plan: Plan): SubtreeBacklog => {
    const work = openWorkOf(root, urgencyScale(plan));
    let leavesSubtree = false;
    const found = mostUrgentWaiters(work.waiters, (node) => (leavesSubtree = !node.isWithin(root)));
    const needed = leavesSubtree ? new Map<PlanNode, Waiter>() : found;
    const crossWaiters = leavesSubtree ? work.waiters : [];
    return { work, needed, ranking: rank(work.ready, [needed]), crossWaiters, nonNodeVersion: plan.nonNodeVersion };
  },
  ({ work, nonNodeVersion }, plan) =>
    nonNodeVersion === plan.nonNodeVersion &&
    work.outsideDependencies.every(({ dependency, wasMet }) => isMet(dependency) === wasMet),
);

/** Returned work comes first, then the most urgent, then the deepest. A task is as urgent as the work that needs it. */
function rank(tasks: readonly ReadyTask[], needs: readonly Needed[], weight?: Weight): Ranking {
  const byRank = new Multimap<number, PlanNode>();
  const neededBy: [PlanNode, PlanNode][] = [];
  for (const task of tasks) {
    const { node, depth, isReturned } = task;
    let { urgency } = task;
    for (const needed of isReturned ? [] : needs) {
      const waiter = needed.get(node);
      if (!waiter || waiter.urgency >= urgency) continue;
      urgency = waiter.urgency;
      neededBy.push([node, waiter.node]);
    }
    const tieBreak = weight ? Math.min(weight(node), LIMITS.depth) : depth;
    byRank.add(isReturned ? -Infinity : urgency * (LIMITS.depth + 1) - tieBreak, node);
  }
  return { byRank, neededBy };
}

export const backlogOf = memoizeByVersion((plan) => joinParts(plan.roots.map((root) => subtreeBacklogOf(root, plan))));

/** The backlog under another rule for dependencies. Of equally urgent tasks, those with more `weight` come first. */
export function backlogWhere(plan: Plan, isUsable: typeof isMet, weight?: Weight): Backlog {
  const parts = plan.roots.map((root) => {
    const work = openWorkOf(root, urgencyScale(plan), isUsable);
    return { work, needed: new Map(), ranking: rank(work.ready, [], weight), crossWaiters: work.waiters };
  });
  return joinParts(parts, weight);
}

type Weight = (node: PlanNode) => number;

function joinParts(parts: readonly Omit<SubtreeBacklog, "nonNodeVersion">[], weight?: Weight): Backlog {
  const neededAcross = mostUrgentWaiters(flatten(parts.map(({ crossWaiters }) => crossWaiters)));
  const rankings = parts.map(({ work, needed, ranking }) =>
    neededAcross.size > 0 && work.ready.some(({ node }) => neededAcross.has(node))
      ? rank(work.ready, [needed, neededAcross], weight)
      : ranking,
  );
  const byRank = new Multimap<number, readonly PlanNode[]>();
  for (const ranking of rankings) ranking.byRank.forEach((tasks, rank) => byRank.add(rank, tasks));
  return {
    ready: flatten([...byRank.entries()].sort(([a], [b]) => a - b).map(([, lists]) => flatten(lists))),
    underWay: flatten(parts.map(({ work }) => work.underWay)),
    inReview: flatten(parts.map(({ work }) => work.inReview)),
    blocked: flatten(parts.map(({ work }) => work.blocked)),
    drafts: flatten(parts.map(({ work }) => work.drafts)),
    waiting: flatten(parts.map(({ work }) => work.waiting)),
    stranded: flatten(parts.map(({ work }) => work.stranded)),
    neededBy: new Map(flatten(rankings.map(({ neededBy }) => neededBy))),
  };
}
