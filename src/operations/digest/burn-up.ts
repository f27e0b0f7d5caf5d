import { isCounted } from "../../domain/life-cycle/status-traits";
import { groupBy } from "../../domain/multimap";
import type { PlanNode } from "../../domain/plan/node";
import type { Plan } from "../../domain/plan/plan";
import { progressOf } from "../releases/release-progress";
import type { BurnUp, DigestEntry } from "./digest";
import { logSummaryOf } from "./log-summary";

const STEPS = 48;

/** One for each open release that has tasks. Work that was done at an unknown time counts from the start. */
export function burnUps(plan: Plan, since: number, finished: ReadonlyMap<PlanNode, DigestEntry>): BurnUp[] {
  const doneTasks = plan.nodes.filter(
    (node) => node.status === "done" && node.rollUp.isTask && node.ancestors.every(({ status }) => isCounted(status)),
  );
  const byRelease = groupBy(doneTasks, ({ release }) => release);
  const now = Date.now();
  return plan.releases.flatMap((release) => {
    const progress = progressOf(plan, release);
    if (progress.shipped || progress.total === 0) return [];
    const tasks = byRelease.get(release) ?? [];
    // A teammate's log may be in a time zone that is ahead of this one.
    const times = tasks
      .flatMap((node) => (finished.get(node) ?? logSummaryOf(node).finish)?.time ?? [])
      .map((time) => Math.min(time, now));
    const start = times.reduce((first, time) => Math.min(first, time - 1), since);
    const points = Array.from({ length: STEPS + 1 }, (_, step) => {
      const time = Math.round(start + ((now - start) * step) / STEPS);
      return { time, done: progress.done - times.filter((each) => each > time).length };
    });
    return { ...progress, finishedSince: tasks.filter((node) => finished.has(node)).length, points };
  });
}
