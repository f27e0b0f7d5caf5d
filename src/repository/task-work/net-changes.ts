import { groupBy } from "../../domain/multimap";
import type { SavedEdit } from "../../operations/work/work-record";
import type { FileToRead } from "../changes/change-set";
import { statOf } from "../changes/file-contents";
import type { FileEdit } from "../changes/file-edit";
import { addDelta, deltasOf, type LineDelta } from "../changes/line-delta";
import { git, required } from "../git";

/** One term in the sum of a task's changes. One that is subtracted has no `authorship`. */
export interface TaskEdit extends FileEdit, Pick<SavedEdit, "authorship"> {
  /** If they were saved. Otherwise git or the worktree has them. */
  readonly lines?: SavedEdit["lines"];
  /** Committed since the checkpoint. */
  readonly isNew?: boolean;
  /** Committed on a branch that is not checked out. */
  readonly isElsewhere?: boolean;
  readonly isInMerge?: boolean;
}

/** The files that the edits leave changed, by path. `uncommitted` is everything that now differs from HEAD. */
export async function netChanges(
  root: string,
  edits: readonly TaskEdit[],
  uncommitted: readonly FileEdit[],
): Promise<(FileToRead & { isLogged: boolean })[]> {
  const groups = [...groupBy(edits, ({ path }) => path)].sort(([a], [b]) => (a < b ? -1 : 1));
  const current = new Map(uncommitted.map(({ path, after }) => [path, after]));
  // Somebody may have taken back what the task did before its checkpoint.
  const older = groups.filter(([path, own]) => !current.has(path) && !own.some(({ isNew }) => isNew));
  for (const [path, version] of await versionsInHead(
    root,
    older.map(([path]) => path),
  ))
    current.set(path, version);

  return groups.flatMap(([path, own]) => {
    const last = own.at(-1)!;
    const originals = originalVersions(own);
    const isTakenBack =
      !last.isElsewhere && current.has(path) && originals.length === 1 && originals[0] === current.get(path);
    if (originals.length === 0 || isTakenBack) return [];
    const authors = own.flatMap(({ authorship }) => authorship ?? []);
    return {
      path,
      isDeleted: last.isElsewhere ? !last.after : !statOf(root, path),
      storedVersion: last.isElsewhere ? last.after : undefined,
      isSurelyOwn: authors.every((each) => each === "own"),
      isLogged: authors.some((each) => each !== "doubtful"),
    };
  });
}

/** The versions from which a file's edits start, and to which none returns. None if the edits cancel out. */
function originalVersions(edits: readonly TaskEdit[]): (string | undefined)[] {
  const balance = new Map<string | undefined, number>();
  for (const { before, after } of edits) {
    balance.set(before, (balance.get(before) ?? 0) - 1);
    balance.set(after, (balance.get(after) ?? 0) + 1);
  }
  return [...balance].filter(([, count]) => count < 0).map(([version]) => version);
}

export async function versionsInHead(root: string, paths: readonly string[]): Promise<Map<string, string | undefined>> {
  const asked = paths.filter((path) => !/[\r\n]/.test(path));
  if (asked.length === 0) return new Map();
  const input = asked.map((path) => `HEAD:./${path}\n`).join("");
  const lines = required(await git(root, ["cat-file", "--batch-check=%(objectname)"], input), root).split("\n");
  return new Map(asked.map((path, at) => [path, /^\w+$/.test(lines[at]!) ? lines[at] : undefined]));
}

/** The line delta of each file. */
export async function sumDeltas(root: string, edits: readonly TaskEdit[]): Promise<Map<string, LineDelta>> {
  const unread = edits.filter(({ lines }) => !lines);
  const deltas = new Map((await deltasOf(root, unread)).map((delta, at) => [unread[at], delta]));
  const sums = new Map<string, LineDelta>();
  for (const edit of edits)
    sums.set(edit.path, addDelta(sums.get(edit.path) ?? new Map<string, number>(), edit.lines ?? deltas.get(edit)!));
  return sums;
}
