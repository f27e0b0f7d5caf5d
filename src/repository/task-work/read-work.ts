import { FILE_TIME_LAG_MS } from "../../domain/file-time";
import { groupBy } from "../../domain/multimap";
import type { Authorship, Work, WorkQuery } from "../../operations/work/work-query";
import type { SavedEdit } from "../../operations/work/work-record";
import { changeSetOf } from "../changes/change-set";
import { statOf } from "../changes/file-contents";
import type { CodeFolder, FileEdit } from "../changes/file-edit";
import { deltasOf } from "../changes/line-delta";
import { editsBetween, uncommittedEdits, withoutMerged } from "../changes/uncommitted";
import { isInLinkedWorktree } from "../checkout";
import { positionOf, savedEdits, withUncommitted } from "./checkpoint";
import type { TaskCommit } from "./merged-copies";
import { missingWork } from "./missing-work";
import { netChanges, sumDeltas, type TaskEdit } from "./net-changes";
import { stagedSquash } from "./squash-traces";
import { taskCommits } from "./task-commits";

/**
 * A task's changes are a sum: its commits, plus what it left uncommitted earlier, plus what is uncommitted now, less
 * what was already there at the checkpoint. What was pulled, merged or rebased in is in none of these.
 */
export async function readWork(folder: CodeFolder, query: WorkQuery): Promise<Work> {
  const { root } = folder;
  const position = await positionOf(root);
  const [differing, { commits, possibleCommits, hasRewrittenStart, ownHashes, ...found }] = await Promise.all([
    uncommittedEdits(folder),
    taskCommits(folder, position, query),
  ]);
  const staged = stagedSquash(root);
  const isOthersStaged = staged.length > 0 && !staged.some((hash) => ownHashes.includes(hash));
  const uncommitted = isOthersStaged ? await withoutMerged(folder, differing, staged[0]!) : differing;
  const committed = await committedEdits(root, commits);
  const fresh = uncommitted.flatMap((edit) => {
    const authorship = authorshipOf(root, edit, query);
    return authorship === "other" ? [] : { ...edit, authorship };
  });
  const atCheckpoint = query.checkpoint?.worktree?.root === root ? query.checkpoint.worktree.uncommitted : [];
  const rewritten = hasRewrittenStart ? await rewrittenEdits(folder, query, commits) : [];
  const newlyCommitted = committed.filter(({ isNew }) => isNew);
  const { kept, subtracted } = compareWith([...rewritten, ...atCheckpoint], newlyCommitted, fresh);
  const edits = [...query.edits, ...subtracted, ...committed, ...kept];
  const files = await netChanges(root, edits, uncommitted);

  const listed = commits.filter(
    (commit) => commit.authorship !== "doubtful" && commit.edits.length > 0 && !isMerge(commit),
  );
  const away = listed.filter(({ isBehindHead }) => !isBehindHead);
  const latest = listed.findLast(({ isNew }) => isNew) ?? listed.at(-1);
  const recorded = listed.map(({ hash, subject }) => ({ hash, subject }));
  const logged = files.filter(({ isLogged }) => isLogged);
  // Later work may have taken back what an earlier commit did to a file.
  const paths = new Set([...logged, ...listed.flatMap(({ edits }) => edits)].map(({ path }) => path));
  const missing =
    query.expected && missingWork(query.expected, { ...found, paths, newEdits: [...newlyCommitted, ...kept] });
  const hasWorkHere = latest !== undefined || (kept.length > 0 && !missing);
  const branchHere = hasWorkHere ? position.branch : undefined;
  return {
    commits: recorded,
    files: logged.map(({ path, isDeleted }) => ({ path, isDeleted })),
    changes: changeSetOf(root, files, () => sumDeltas(root, edits)),
    hasUncommitted: differing.length > 0,
    branch: latest && !latest.isBehindHead ? localName(latest.branch) : branchHere,
    elsewhere: away.length > 0 ? { commits: away.length, branch: away.at(-1)!.branch } : undefined,
    missing,
    async snapshot() {
      const saved = await savedEdits(root, uncommitted);
      const byPath = new Map(saved.map((edit) => [edit.path, edit]));
      const left = kept.map(({ path, authorship }) => ({ ...byPath.get(path)!, authorship }));
      // A merge is not among the recorded commits, so this is all that is kept of how it resolved conflicts.
      const inMerges = committed.filter(({ isInMerge }) => isInMerge);
      const resolved = (await savedEdits(root, inMerges)).map((edit, at) => ({
        ...edit,
        authorship: inMerges[at]!.authorship,
      }));
      return {
        commits: recorded,
        possibleCommits,
        edits: [...query.edits, ...subtracted, ...resolved, ...left],
        checkpoint: withUncommitted(position, saved),
      };
    },
  };
}

const isMerge = ({ parents, isSquash = false }: TaskCommit): boolean => parents.length > 1 || isSquash;
const localName = (branch: string): string => branch.replace(/^origin\//, "");

/** Of a merge, only the files with lines that neither side had. */
async function committedEdits(root: string, commits: readonly TaskCommit[]): Promise<TaskEdit[]> {
  const edits = commits.flatMap((commit) => {
    const { authorship, isNew, isBehindHead } = commit;
    return commit.edits.map((edit) => ({
      ...edit,
      authorship,
      isNew,
      isElsewhere: !isBehindHead,
      isInMerge: isMerge(commit),
    }));
  });
  const merged = edits.filter(({ mergedIn }) => mergedIn);
  const deltas = await deltasOf(root, merged);
  const automatic = new Set(merged.filter((_edit, at) => deltas[at]!.size === 0));
  return edits.filter((edit) => !automatic.has(edit));
}

function authorshipOf(root: string, { path, after }: FileEdit, query: WorkQuery): Authorship {
  const { checkpoint, until, foreignStart, expected, hints } = query;
  if (!checkpoint) return "likely";
  // Where the worktree was not read at the start, only a file's time tells. One in the future is from another zone.
  const since = checkpoint.worktree?.root === root || checkpoint.time > Date.now() ? 0 : checkpoint.time;
  const changedAt = statOf(root, path)?.ctimeMs;
  if (changedAt !== undefined && changedAt < since - FILE_TIME_LAG_MS) return "other";
  const hinted = hints.ofFile(path, after);
  if (hinted) return hinted;
  if (changedAt !== undefined && until !== undefined && changedAt > until) return "doubtful";
  if (foreignStart && !expected?.allPaths.has(path)) return "doubtful";
  return isInLinkedWorktree(root) && !hints.isWorktreeShared ? "own" : "likely";
}

/** What commits from before the task did, if an amend or a reset has since made them part of its own. */
async function rewrittenEdits(
  folder: CodeFolder,
  query: WorkQuery,
  commits: readonly TaskCommit[],
): Promise<SavedEdit[]> {
  const start = query.commits.length === 0 ? query.checkpoint?.commit : undefined;
  if (!start || !commits.some(({ isNew }) => isNew)) return [];
  return savedEdits(folder.root, await editsBetween(folder, `HEAD...${start}`).catch(() => []));
}

/**
 * Sets the new edits against those that were there at the checkpoint. An uncommitted file that is as it was is not
 * kept. An old edit is subtracted if a new one includes it, which is not so once somebody else has committed it.
 */
function compareWith<T extends TaskEdit>(
  old: readonly SavedEdit[],
  committed: readonly TaskEdit[],
  uncommitted: readonly T[],
): { kept: T[]; subtracted: SavedEdit[] } {
  const key = ({ path, before, after }: FileEdit): string => `${before} ${after} ${path}`;
  const [oldKeys, committedPaths] = [new Set(old.map(key)), new Set(committed.map(({ path }) => path))];
  const kept = uncommitted.filter((edit) => !oldKeys.has(key(edit)) || committedPaths.has(edit.path));
  const byPath = groupBy([...committed, ...kept], ({ path }) => path);
  const isIncluded = ({ path, before, after }: SavedEdit): boolean => {
    const bases = byPath.get(path)?.map((edit) => edit.before);
    return bases !== undefined && (bases.includes(before) || !bases.includes(after));
  };
  return { kept, subtracted: old.filter(isIncluded).map(inverse) };
}

function inverse({ path, before, after, lines }: SavedEdit): SavedEdit {
  return { path, before: after, after: before, lines: lines.map(([key, count]) => [key, -count]) };
}
