import { isCounted } from "./life-cycle/status-traits";
import { flatten } from "./multimap";

import type { Release } from "./plan/item";
import { memoizeBySubtree, type PlanNode } from "./plan/node";
import { memoizeByVersion } from "./plan/plan";

import { STATUSES, type Status } from "./vocabulary";

export interface Progress {
  done: number;
  total: number;
}

export interface Statistics {
  /** Tasks by status. Work below a draft or cancelled parent counts as that parent's status. */
  readonly tasks: Readonly<Record<Status, number>>;
  readonly overall: Progress;
  /** `undefined` is the unplanned work. */
  readonly byRelease: ReadonlyMap<Release | undefined, Progress>;
}

/** How many tasks there are of one status in one release. */
interface Tally {
  readonly status: Status;
  readonly release: Release | undefined;
  count: number;
}

const tallyOf = memoizeBySubtree((root): Tally[] => {
  const found: Tally[] = [];
  const visit = (node: PlanNode, uncounted: Status | undefined): void => {
    const status = uncounted ?? node.status;
    if (node.rollUp.isTask) {
      const { release } = node;
      const tally = found.find((each) => each.status === status && each.release === release);
      if (tally) tally.count++;
      else found.push({ status, release, count: 1 });
    }
    for (const child of node.unsortedChildren) visit(child, isCounted(status) ? undefined : status);
  };
  visit(root, undefined);
  return found;
});

export const statisticsOf = memoizeByVersion((plan): Statistics => {
  const tasks = Object.fromEntries(STATUSES.map((status) => [status, 0])) as Record<Status, number>;
  const byRelease = new Map([...plan.releases, undefined].map((release) => [release, { done: 0, total: 0 }]));
  const overall = { done: 0, total: 0 };
  for (const { status, release, count } of flatten(plan.roots.map((root) => tallyOf(root)))) {
    tasks[status] += count;
    for (const progress of isCounted(status) ? [overall, byRelease.get(release)] : []) {
      if (!progress) continue;
      progress.total += count;
      if (status === "done") progress.done += count;
    }
  }
  return { tasks, overall, byRelease };
});
