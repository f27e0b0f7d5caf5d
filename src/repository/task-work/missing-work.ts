import type { ExpectedWork, ListedWork } from "../../operations/work/work-query";
import type { TaskEdit } from "./net-changes";
import type { TaskCommits } from "./task-commits";

/** What a worktree has of a task's work. */
interface FoundWork extends Pick<TaskCommits, "missingCommits" | "hasStandIn"> {
  /** Those that the task is known to have changed. */
  readonly paths: ReadonlySet<string>;
  /** What was changed here since the checkpoint, committed or not. */
  readonly newEdits: readonly TaskEdit[];
}

/** The part of the `expected` work that was not found. Undefined if all of it was. */
export function missingWork(expected: ExpectedWork, found: FoundWork): ListedWork | undefined {
  const files = expected.files.filter(({ path }) => !found.paths.has(path));
  const isReworked = found.newEdits.some(({ path }) => expected.allPaths.has(path));
  const mayHaveUncommitted = expected.mayHaveUncommitted && !found.hasStandIn && !isReworked;
  const isMissing = found.missingCommits.length > 0 || files.length > 0 || mayHaveUncommitted;
  return isMissing ? { commits: found.missingCommits, files, mayHaveUncommitted } : undefined;
}
