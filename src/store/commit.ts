import { digest } from "../domain/ids";
import { foldName } from "../domain/paths";
import { messageOf, Refusal } from "../domain/refusal";
import { applyEdit, stageAndApply, inverse, pathsOf, writtenBy, type Edit } from "./edit";
import type { Journal } from "./journal";
import { editFrom, spliceOf, type JournalEntry, type Splice } from "./journal-entry";
import type { NewFile, Staged, Storage } from "./storage";

/** A change is in the journal and in some of its notes, and could not be taken back. */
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
 * Puts all of the edits on the disk, or none. Answers false, with none, if a file was edited since it was read.
 * The caller holds the lock.
 */
export async function commit(
  storage: Storage,
  journal: Journal,
  about: Omit<JournalEntry, "edits">,
  edits: readonly Edit[],
): Promise<boolean> {
  const entry = { ...about, edits: edits.map(spliceOf) };
  const done: Edit[] = [];
  let staged: Staged[] = [];
  let failure: unknown;
  let isWritten = false;
  try {
    staged = await storage.stage(edits.map(writtenBy).filter((file) => file !== undefined));
    await journal.commit(entry);
    let next = 0;
    let intact = true;
    for (const edit of edits) {
      intact &&= await applyEdit(storage, edit, writtenBy(edit) && staged[next++], (step) => done.push(step));
    }
    isWritten = intact;
  } catch (error) {
    failure = error;
  }

  if (isWritten) {
    // Every note is in place. If this fails, the next call finds nothing left to do and files the entry.
    await journal.finish(entry).catch(() => undefined);
    return true;
  }
  for (const file of staged) await file.discard().catch(() => undefined);
  await takeBack(storage, journal, done, failure);
  if (failure === undefined) return false;
  throw notWritten(failure);
}

export function notWritten(cause: unknown): Refusal {
  return new Refusal("storage", `The vault could not be written, so nothing was changed: ${messageOf(cause)}`);
}

async function takeBack(storage: Storage, journal: Journal, done: Edit[], failure: unknown): Promise<void> {
  const kept: Edit[] = [];
  try {
    for (const step of done.reverse()) {
      const { from, to } = step;
      // A move can be taken back whatever the note holds by now.
      const isMove = from && to && from.path !== to.path;
      const undone = isMove ? storage.move(to.path, from.path) : stageAndApply(storage, inverse(step), "erase");
      if (!(await undone)) kept.push(step);
    }
    await journal.abandon();
  } catch (error) {
    if (done.length === 0 && !(await journal.refresh())) return;
    throw new PartlyWritten(failure ?? error, done.length > 0);
  }
  // Deciding again would make the change a second time in these.
  if (kept.length > 0) {
    throw new Error(
      `The change was taken back, except in notes that were edited while it was being written: ${pathsOf(kept).slice(0, 20).join(", ")}. Check them before you repeat it.`,
    );
  }
}

/** Finishes the change of a process that died, and answers with it. The caller holds the lock. */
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
  // A move that got as far as the new path, but not the new text, carries on from there.
  const edit = editFrom(splice, source ?? target);
  if (edit) return stageAndApply(storage, edit);
  // An edited note still moves, since the links to it do.
  if (source && splice.to && source.path !== splice.to.path) await storage.move(source.path, splice.to.path);
  return false;
}
