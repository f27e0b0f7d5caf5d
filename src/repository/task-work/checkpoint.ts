import type { Checkpoint, SavedEdit } from "../../operations/work/work-record";
import { statOf } from "../changes/file-contents";
import type { CodeFolder, FileEdit } from "../changes/file-edit";
import { deltasOf } from "../changes/line-delta";
import { uncommittedEdits } from "../changes/uncommitted";
import { readHead } from "../head";
import { lastReflogEntry } from "./reflog";

/** Of more uncommitted text than this, the largest files are remembered as wholes, without their lines. */
const MAX_SAVED_BYTES = 2_000_000;

export async function takeCheckpoint(folder: CodeFolder): Promise<Checkpoint> {
  const position = await positionOf(folder.root);
  return withUncommitted(position, await savedEdits(folder.root, await uncommittedEdits(folder)));
}

/** A checkpoint that still lacks the uncommitted files. */
export async function positionOf(root: string): Promise<Checkpoint> {
  const worktree = { root, reflogEntry: lastReflogEntry(root), uncommitted: [] };
  return { time: Date.now(), ...(await readHead(root)), worktree };
}

export function withUncommitted(position: Checkpoint, uncommitted: SavedEdit[]): Checkpoint {
  return { ...position, worktree: { ...position.worktree!, uncommitted } };
}

/** Edits with the digests of their lines, which can be read after the files have changed again. */
export async function savedEdits(root: string, edits: readonly FileEdit[]): Promise<SavedEdit[]> {
  const sized = edits.map((edit) => ({ edit, size: edit.isOnDisk ? (statOf(root, edit.path)?.size ?? 0) : 0 }));
  let total = 0;
  const small = sized
    .sort((a, b) => a.size - b.size)
    .filter(({ size }) => (total += size) <= MAX_SAVED_BYTES)
    .map(({ edit }) => edit);
  const deltas = new Map((await deltasOf(root, small)).map((delta, at) => [small[at], delta]));
  return edits.map((edit) => ({
    path: edit.path,
    before: edit.before,
    after: edit.after,
    mergedIn: edit.mergedIn,
    lines: [...(deltas.get(edit) ?? [])],
  }));
}
