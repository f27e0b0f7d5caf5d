import { PLAN_BRANCH } from "../../domain/run/branches";
import type { WorkQuery } from "../../operations/work/work-query";
import type { CodeFolder, FileEdit } from "../changes/file-edit";
import { addDelta, deltasOf, withoutPairs } from "../changes/line-delta";
import { historyOf, readCommits, tipsOf, type GitCommit } from "../commits";
import type { TaskCommit } from "./merged-copies";
import { netEdits } from "./net-edits";
import { mayBeSquash, squashedIn } from "./squash-traces";

const OTHER_BRANCHES = [`--exclude=${PLAN_BRANCH}`, "--branches", `--exclude=*/${PLAN_BRANCH}`, "--remotes"];

/**
 * The reflog shows a squash merge as a plain commit. This finds the new commits that squash somebody else's branch, and
 * makes each the merge that it is, so that only what neither side had is the task's.
 */
export async function withSquashesAsMerges(
  { root, isCode }: CodeFolder,
  commits: readonly TaskCommit[],
  query: WorkQuery,
  isOwn: (commit: GitCommit) => boolean,
): Promise<readonly TaskCommit[]> {
  const { hints } = query;
  const suspects = commits.filter(
    (commit) => commit.isNew && mayBeSquash(root, commit, query) && hints.taskNamedIn(commit.subject) !== "this",
  );
  if (suspects.length === 0) return commits;
  // The branch may have been deleted since.
  const named = [...suspects.flatMap(({ message }) => squashedIn(message).slice(0, 1)), ...hints.mergedByRuns()];
  const options = [...OTHER_BRANCHES, "--ignore-missing", "--date-order", "-c"];
  const unmerged = (await readCommits(root, [...named, "^HEAD"], isCode, options)) ?? [];

  const asMerge = async (commit: TaskCommit): Promise<TaskCommit> => {
    const earlier = unmerged.filter(({ time }) => time <= commit.authorTime);
    const [namedTip] = squashedIn(commit.message);
    for (const tip of namedTip ? [namedTip] : tipsOf(earlier)) {
      const branch = historyOf(unmerged, tip);
      const theirs = netEdits(branch);
      if (theirs.size === 0 || branch.some(isOwn) || !(namedTip || (await brings(root, commit, theirs)))) continue;
      const edits = commit.edits
        .filter(({ path, after }) => !theirs.has(path) || theirs.get(path)!.after !== after)
        .map((edit) => ({ ...edit, mergedIn: theirs.get(edit.path)?.after }));
      return { ...commit, edits, isSquash: true };
    }
    return commit;
  };
  return Promise.all(commits.map(async (commit) => (suspects.includes(commit) ? asMerge(commit) : commit)));
}

/** It changes all of a branch's files or no others, and one of them just as the branch does. */
async function brings(root: string, { edits }: GitCommit, theirs: ReadonlyMap<string, FileEdit>): Promise<boolean> {
  const shared = edits.filter(({ path }) => theirs.has(path));
  if (shared.length === 0 || shared.length < Math.min(edits.length, theirs.size)) return false;
  if (shared.some(({ path, after }) => after && theirs.get(path)!.after === after)) return true;
  // Both sides changed each file, so only the lines can tell.
  const deltas = (await deltasOf(root, [...shared, ...shared.map(({ path }) => theirs.get(path)!)])).map(withoutPairs);
  return shared.some(
    (_edit, at) => deltas[at]!.size > 0 && addDelta(deltas[at]!, deltas[at + shared.length]!, -1).size === 0,
  );
}
