import type { Release } from "./plan/item";
import type { PlanNode } from "./plan/node";
import { perVersion } from "./plan/plan";
import { isCounted, STATUSES, type Status } from "./vocabulary";

export interface Progress {
  done: number;
  total: number;
}

export interface Statistics {
  /** Leaves by status. Work below a draft or cancelled parent counts as that parent's status. */
  readonly tasks: Readonly<Record<Status, number>>;
  readonly overall: Progress;
  /** `undefined` is the unplanned work. */
  readonly byRelease: ReadonlyMap<Release | undefined, Progress>;
}

export const statisticsOf = perVersion((plan): Statistics => {
  const tasks = Object.fromEntries(STATUSES.map((status) => [status, 0])) as Record<Status, number>;
  const byRelease = new Map([...plan.releases, undefined].map((release) => [release, { done: 0, total: 0 }]));
  const overall = { done: 0, total: 0 };

  const visit = (node: PlanNode, uncounted: Status | undefined): void => {
    const { status, isLeaf } = node.rollUp;
    const shown = uncounted ?? status;
    if (isLeaf) tasks[shown]++;
    const progress = isLeaf && isCounted(shown) ? byRelease.get(node.release) : undefined;
    if (progress) {
      progress.total++;
      if (shown === "done") progress.done++;
    }
    for (const child of node.unsortedChildren) visit(child, isCounted(shown) ? undefined : shown);
  };
  for (const root of plan.roots) visit(root, undefined);

  for (const { done, total } of byRelease.values()) {
    overall.done += done;
    overall.total += total;
  }
  return { tasks, overall, byRelease };
});
