import { isClosed } from "../../domain/life-cycle/status-traits";
import { subtrees, type PlanNode } from "../../domain/plan/node";
import type { Plan } from "../../domain/plan/plan";
import { hasTaskBranch, isInRunBranch, RUN_BRANCH, type RunBranches } from "../../domain/run/branches";
import { commitIndex } from "../reconcile/commit-index";
import type { ReadableCode } from "../session";
import { loggedWork } from "../work/logged-work";

/**
 * The finished tasks whose code a run counts on without having seen it: those that open work depends on, and those
 * of earlier runs.
 */
export function unconfirmedWork(plan: Plan, branches: RunBranches): PlanNode[] {
  const dependencies = new Set(plan.nodes.flatMap((node) => (isClosed(node.status) ? [] : node.dependsOn)));
  const done = subtrees([...dependencies]).filter(({ status }) => status === "done");
  return [...new Set([...done, ...plan.nodes.filter(isInRunBranch)])].filter(
    (node) =>
      !hasTaskBranch(node, branches) && !branches.mergedCommits.has(node.note.content.history.merged?.commit ?? ""),
  );
}

/**
 * The ids of those whose code is neither in the run's branch nor, if one is given, in the trunk. A squash or a later
 * commit by hand leaves no sure trace, so work counts as there once most of its files have changed since it began.
 */
export async function missingWorkAmong(
  tasks: readonly PlanNode[],
  code: ReadableCode | undefined,
  trunk?: string,
): Promise<Set<string>> {
  const logged = tasks.flatMap((node) => {
    const { latestWork, isSaidMerged } = loggedWork(node);
    return latestWork && !isSaidMerged ? { id: node.id, work: latestWork } : [];
  });
  const history = logged.length > 0 && (await code?.historyOf([RUN_BRANCH, ...(trunk ? [trunk] : [])]));
  if (!history) return new Set();
  const commits = commitIndex(history.commits);
  const missing = logged.filter(({ work }) => {
    if ((work.startTime ?? 0) < history.since || commits.withHash(work.commits.at(-1)?.hash)) return false;
    const paths = [...work.files, ...work.deleted];
    const unchanged = paths.filter((path) => commits.laterChangesTo(path, work).length === 0);
    return unchanged.length > 0 && unchanged.length >= paths.length / 2;
  });
  return new Set(missing.map(({ id }) => id));
}
