import type { DiffCaveat, DiffQuery, FileDiff, TaskDiff } from "../../operations/review/task-diff";
import type { CodeFolder, FileEdit } from "../changes/file-edit";
import { withoutPairs, type LineDelta } from "../changes/line-delta";
import { fileChanges } from "../commits";
import { sumDeltas } from "../task-work/net-changes";
import { readAttempt, stepsByFile, stepsSince, type FileSteps } from "./file-steps";
import { compareLines, hunksOf, withoutKnown } from "./hunks";
import { editReader, storedVersions, type EditLines } from "./version-reader";

/** A file that would take a diff past this is listed without its lines. */
const MAX_DIFF_LINES = 100_000;

type ShownFile = FileSteps & { readonly renamedFrom?: string };

/** A task's own changes. They are read from its commits one by one, so nobody else's in between are among them. */
export async function readDiff(folder: CodeFolder, query: DiffQuery): Promise<TaskDiff> {
  const { root } = folder;
  const [now, found] = await Promise.all([readAttempt(folder, query), query.since && readAttempt(folder, query.since)]);
  // Against a part of either attempt, whatever the rest did would look undone.
  if (found && now.missingCommits > 0) return { files: [], missingCommits: now.missingCommits };
  const earlier = found?.missingCommits === 0 ? found : undefined;
  const [isStored, deltas] = await Promise.all([
    storedVersions(root, [...now.edits, ...(earlier?.edits ?? [])]),
    earlier && sumDeltas(root, earlier.edits),
  ]);
  const byFile = stepsByFile(now.edits);
  const changed =
    earlier && deltas ? stepsSince(stepsByFile(earlier.edits), byFile, deltas, isStored) : byFile.values();
  const files = withRenames([...changed].sort((a, b) => (a.path < b.path ? -1 : 1)));
  const read = await editReader(
    folder,
    files.flatMap(({ steps }) => steps),
    isStored,
    query.worktree,
  );

  const merged = await sumDeltas(
    root,
    files.flatMap(({ merges = [] }) => merges),
  );

  let linesLeft = MAX_DIFF_LINES;
  const diffs = files.flatMap((file): FileDiff | [] => {
    const diff = fileDiff(file, read, merged.get(file.path));
    if (file.isSinceEarlier && diff.hunks.length + diff.caveats.length === 0) return [];
    const length = diff.hunks.reduce((sum, { lines }) => sum + lines.length, 0);
    if (length > linesLeft) return { ...diff, hunks: [], caveats: [...diff.caveats, "too-long"] };
    linesLeft -= length;
    return diff;
  });
  return { files: diffs, missingCommits: now.missingCommits, lacksEarlier: found !== earlier };
}

/** Makes one file of a deleted one and the added one that it moved to. */
function withRenames(files: readonly FileSteps[]): ShownFile[] {
  const moves = fileChanges(files.flatMap(({ steps }) => (steps.length === 1 ? steps : [])));
  const sources = new Map(moves.filter(({ movedTo }) => movedTo).map((change) => [change.movedTo, change]));
  const moved = new Set([...sources.values()].map(({ path }) => path));
  return files
    .filter(({ path }) => !moved.has(path))
    .map((file) => {
      const source = sources.get(file.path);
      return source
        ? { ...file, renamedFrom: source.path, steps: [{ ...file.steps[0]!, before: source.before }] }
        : file;
    });
}

function fileDiff(file: ShownFile, read: (edit: FileEdit) => EditLines | undefined, merged?: LineDelta): FileDiff {
  const { path, steps, renamedFrom, isSinceEarlier } = file;
  const known = withoutPairs(file.known);
  const sides = steps.map(read).filter((each) => each !== undefined);
  const patches = sides
    .map(({ before, after }) => compareLines(before, after))
    .map((patch) => (merged ? withoutKnown(patch, merged) : patch));
  const hunks = patches.flatMap((patch) => hunksOf(known.size > 0 ? withoutKnown(patch, known) : patch));
  const countOf = (sign: string): number =>
    hunks.reduce((sum, { lines }) => sum + lines.filter((line) => line[0] === sign).length, 0);
  const isRead = sides.length === steps.length;
  const caveats: Partial<Record<DiffCaveat, boolean>> = {
    unavailable: !isRead,
    "no-text": isRead && hunks.length === 0 && !isSinceEarlier && steps[0]?.before !== steps[0]?.after,
    "edited-later": sides.some(({ isEditedLater }) => isEditedLater),
    "in-parts": steps.length > 1,
    doubtful: file.isDoubtful,
    "lines-gone": isRead && isSinceEarlier && [...known.values()].some((count) => count !== 0),
  };
  return {
    path,
    kind: renamedFrom ? "renamed" : kindOf(file),
    renamedFrom,
    added: countOf("+"),
    removed: countOf("-"),
    hunks,
    caveats: (Object.keys(caveats) as DiffCaveat[]).filter((caveat) => caveats[caveat]),
  };
}

function kindOf({ steps, isSinceEarlier }: FileSteps): FileDiff["kind"] {
  if (steps.length > 0 && !steps.at(-1)!.after) return "deleted";
  return steps[0]?.before || isSinceEarlier ? "edited" : "added";
}
