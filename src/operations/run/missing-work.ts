import { isClosed } from "../../domain/life-cycle/status-traits";
import { subtrees, type PlanNode } from "../../domain/plan/node";
import type { Plan } from "../../domain/plan/plan";
import { awaitsMerge, hasTaskBranch, isInRunBranch, RUN_BRANCH, type RunBranches } from "../../domain/run/branches";
import type { RunSituation } from "../../domain/run/schedule";
import { commitIndex } from "../reconcile/commit-index";
import type { ReadableCode } from "../session";
import { loggedWork } from "../work/logged-work";

/** Where to look for a task's code: in the run's branch and, if one is given, in the trunk. */
interface Place {
  readonly code: ReadableCode | undefined;
  readonly trunk?: string;
}

type Finder = (tasks: readonly PlanNode[], place: Place) => Promise<Set<string>>;
type MissingWork = Pick<RunSituation, "missingWork" | "workElsewhere">;

/** Finds the code that a run lacks. Git is asked once about each task, until its log grows. */
export function missingWorkFinder(): (plan: Plan, branches: RunBranches, place: Place) => Promise<MissingWork> {
  const [findMissing, findElsewhere] = [remembering(missingWorkAmong), remembering(workElsewhereAmong)];
  return async (plan, branches, place) => {
    const missingWork = await findMissing(unconfirmedWork(plan, branches), place);
    const isUnsettled = (node: PlanNode): boolean =>
      missingWork.has(node.id) || !isClosed(node.status) || awaitsMerge(node, branches);
    const begun = plan.nodes.filter((node) => node.note.branch !== undefined && isUnsettled(node));
    return { missingWork, workElsewhere: await findElsewhere(begun, place) };
  };
}

function remembering(find: Finder): Finder {
  const answers = new Map<string, boolean>();
  return async (nodes, place) => {
    const tasks = nodes.map((node) => ({ node, key: `${node.id} ${node.note.content.log.length}` }));
    const unknown = tasks.filter(({ key }) => !answers.has(key));
    const found = await find(
      unknown.map(({ node }) => node),
      place,
    );
    for (const { node, key } of unknown) answers.set(key, found.has(node.id));
    return new Set(tasks.filter(({ key }) => answers.get(key)).map(({ node }) => node.id));
  };
}

/**
 * The finished tasks whose code a run counts on without having seen it: those that open work depends on, and those
 * of earlier runs.
 */
function unconfirmedWork(plan: Plan, branches: RunBranches): PlanNode[] {
  const dependencies = new Set(plan.nodes.flatMap((node) => (isClosed(node.status) ? [] : node.dependsOn)));
  const done = subtrees([...dependencies]).filter(({ status }) => status === "done");
  return [...new Set([...done, ...plan.nodes.filter(isInRunBranch)])].filter(
    (node) =>
      !hasTaskBranch(node, branches) && !branches.mergedCommits.has(node.note.content.history.merged?.commit ?? ""),
  );
}

/**
 * The ids of those whose code is not there. A squash or a later commit by hand leaves no sure trace, so work counts as
 * there once most of its files have changed since it began.
 */
async function missingWorkAmong(tasks: readonly PlanNode[], { code, trunk }: Place): Promise<Set<string>> {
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

/** The ids of those whose code is missing, and whose last commit this repository doesn't have on any branch. */
async function workElsewhereAmong(tasks: readonly PlanNode[], place: Place): Promise<Set<string>> {
  const logged = tasks.flatMap((node) => {
    const hash = loggedWork(node).latestWork?.commits.at(-1)?.hash;
    return hash ? { node, hash } : [];
  });
  const known = (await place.code?.knownCommits(logged.map(({ hash }) => hash))) ?? [];
  const unknown = logged.flatMap(({ node, hash }) => (known.some((full) => full.startsWith(hash)) ? [] : node));
  return missingWorkAmong(unknown, place);
}
