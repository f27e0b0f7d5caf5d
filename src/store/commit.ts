import { digest } from "../domain/ids";
import { foldName } from "../domain/paths";
import { messageOf, Refusal } from "../domain/refusal";
import { applyEdit, stageAndApply, inverse, pathsOf, writtenBy, type Edit } from "./edit";
import { filledFolders } from "./filled-folders";
import type { Journal } from "./journal";
import { editFrom, spliceOf, type JournalEntry, type Splice } from "./journal-entry";
import type { NewFile, Staged, Storage } from "./storage";

/** A change is in the journal and in some of its notes, and could not be rolled back. */
export class PartlyWritten extends Error {
  constructor(
    cause: unknown,
    /** Whether any note was written. */
    readonly isBegun: boolean,
  ) {
    super(
      `The change is recorded but not fully written: ${messageOf(cause).replace(/\.$/, "")}. ` +
        "Do not repeat it: the next call finishes it, once the vault can be written.",
    );
  }
}

/**
 * Writes all of the edits or none. Returns false, with none written, if a file was edited since it was read. The caller
 * holds the lock.
 */
export async function commit(
  storage: Storage,
  journal: Journal,
  header: Omit<JournalEntry, "edits">,
  edits: readonly Edit[],
  onProgress?: (done: number, total: number) => void,
): Promise<boolean> {
  onProgress?.(0, edits.length);
  const entry = { ...header, edits: edits.map(spliceOf) };
  const done: Edit[] = [];
  const folders = new Map<Staged, Edit[]>();
  let staged: Staged[] = [];
  let failure: unknown;
  let isWritten = false;
  try {
    for (const [path, inFolder] of filledFolders(edits)) {
      const folder = await storage.stageFolder?.(path, filesOf(inFolder));
      if (folder) folders.set(folder, inFolder);
    }
    const inFolders = new Set([...folders.values()].flat());
    const others = edits.filter((edit) => !inFolders.has(edit));
    staged = await storage.stage(filesOf(others));
    await journal.commit(entry);
    let intact = true;
    for (const [folder, inFolder] of folders) {
      intact &&= await folder.publish(undefined);
      if (intact) for (const edit of inFolder) done.push(edit);
    }
    let next = 0;
    for (const [at, edit] of others.entries()) {
      intact &&= await applyEdit(storage, edit, writtenBy(edit) && staged[next++], (step) => done.push(step));
      onProgress?.(inFolders.size + at + 1, edits.length);
    }
    isWritten = intact;
  } catch (error) {
    failure = error;
  }

  if (isWritten) {
    // Every note is written. If this fails, the next call finds nothing to redo and marks the entry as finished.
    await journal.finish(entry).catch(() => undefined);
    return true;
  }
  for (const each of [...folders.keys(), ...staged]) await each.discard().catch(() => undefined);
  await rollBack(storage, journal, done, failure);
  if (failure === undefined) return false;
  throw notWritten(failure);
}

const filesOf = (edits: readonly Edit[]): NewFile[] => edits.flatMap((edit) => writtenBy(edit) ?? []);

export function notWritten(cause: unknown): Refusal {
  return new Refusal("storage", `The vault could not be written, so nothing was changed: ${messageOf(cause)}`);
}

async function rollBack(storage: Storage, journal: Journal, done: Edit[], failure: unknown): Promise<void> {
  const kept: Edit[] = [];
  try {
    for (const step of done.reverse()) {
      const { from, to } = step;
      // A move can be reversed even if the note has been edited since.
      const isMove = from && to && from.path !== to.path;
      const undone = isMove ? storage.move(to.path, from.path) : stageAndApply(storage, inverse(step), "erase");
      if (!(await undone)) kept.push(step);
    }
    await journal.abandon();
  } catch (error) {
    if (done.length === 0 && !(await journal.refresh())) return;
    throw new PartlyWritten(failure ?? error, done.length > 0);
  }
  // Don't retry: these notes would get the change a second time.
  if (kept.length > 0) {
    throw new Error(
      `The change was taken back, except in notes that were edited while it was being written: ${pathsOf(kept).slice(0, 20).join(", ")}. Check them before you repeat it.`,
    );
  }
}

/** Finishes the change of a process that died, and returns it. The caller holds the lock. */
export async function recover(storage: Storage, journal: Journal, entry: JournalEntry): Promise<JournalEntry> {
  const skipped: string[] = [];
  for (const splice of entry.edits ?? []) {
    if (!(await redo(storage, splice))) skipped.push((splice.to ?? splice.from)?.path ?? "");
  }
  const finished = skipped.length > 0 ? { ...entry, skipped } : entry;
  await journal.finish(finished);
  return finished;
}

async function redo(storage: Storage, splice: Splice): Promise<boolean> {
  const read = async (path: string | undefined): Promise<NewFile | undefined> => {
    const file = path === undefined ? undefined : await storage.read(path);
    return file && { path: path as string, text: file.text };
  };
  let source = await read(splice.from?.path);
  const target = await read(splice.to?.path);
  // A move to another mount is a copy and then a removal.
  if (source && source.text === target?.text && foldName(source.path) !== foldName(target.path)) {
    await storage.erase(source.path);
    source = undefined;
  }
  if (splice.to ? target && digest(target.text) === splice.to.digest : !source) return true;
  // If the note was moved but not yet rewritten, continue from its new path.
  const edit = editFrom(splice, source ?? target);
  if (edit) return stageAndApply(storage, edit);
  // A note that was edited since the crash is still moved, since the links to it now point to the new path.
  if (source && splice.to && source.path !== splice.to.path) await storage.move(source.path, splice.to.path);
  return false;
}
