import { digest } from "../../domain/ids";
import { Multimap } from "../../domain/multimap";
import type { Note } from "../../domain/note";
import { isInside, isMarkdown } from "../../domain/paths";
import type { Plan } from "../../domain/plan/plan";
import { timeSlices } from "../../domain/time-slices";
import { readNote } from "../../notes/read-note";
import { editFrom, reversed, type JournalEntry } from "../../store/journal-entry";
import type { NewFile } from "../../store/storage";
import type { Store } from "../../store/store";
import { changesOf } from "../history/recent-changes";
import type { Origin } from "./digest";

/** What git knows of a plan's notes. Paths are from the vault's root. */
export interface NoteHistory {
  /** The notes that are as HEAD has them. */
  readonly committed: ReadonlySet<string>;
  /** Those that were made, or pulled, in the period. */
  readonly commits: readonly {
    readonly time: number;
    readonly author: string;
    /** Somebody else's commit, which reached this checkout in the period. */
    readonly isPulled: boolean;
    readonly files: readonly { readonly path: string; readonly before?: string; readonly after?: string }[];
  }[];
}

/** One recorded change to one note. */
export interface Revision extends Origin {
  /** It was made elsewhere, perhaps long before a pull or a sync brought it. */
  readonly isPulled?: boolean;
  /** Missing where the note was added or deleted. */
  readonly before?: Note;
  readonly after?: Note;
}

export interface Revisions {
  /** By the notes' ids. This machine's journal comes before git, since it is more exact. Each is newest first. */
  readonly byId: Multimap<string, Revision>;
  /** The paths whose present text is the result of a recorded change, so that their files' times add nothing. */
  readonly explained: ReadonlySet<string>;
  /** When each change began that was too large for the journal to keep its edits, such as an import. */
  readonly largeChanges: readonly number[];
}

/** The changes to a plan's notes since a time, from the journal and from git. */
export async function revisionsSince(
  { journal, index }: Store,
  plan: Plan,
  since: number,
  history: NoteHistory | undefined,
): Promise<Revisions> {
  const byId = new Multimap<string, Revision>();
  const explained = new Set(history?.committed);
  const largeChanges: number[] = [];
  const isNote = (path = ""): boolean => isMarkdown(path) && isInside(path, plan.folder);
  const notesIn = (files: readonly (NewFile | undefined)[]): Map<string, Note> =>
    new Map(
      files.flatMap((file) => (file && readNote(file.path, file, plan.folder)) ?? []).map((note) => [note.id, note]),
    );
  /** Pairs the notes by id, which follows a rename. */
  const add = (change: Revision, edits: readonly { from?: NewFile; to?: NewFile }[]): void => {
    const [before, after] = [notesIn(edits.map(({ from }) => from)), notesIn(edits.map(({ to }) => to))];
    for (const id of new Set([...before.keys(), ...after.keys()]))
      byId.add(id, { ...change, before: before.get(id), after: after.get(id) });
  };

  // The journal holds only what each change replaced, so earlier texts are rebuilt backwards from the present ones.
  const earlier = new Map<string, NewFile | undefined>();
  const fileAt = (path: string): NewFile | undefined =>
    earlier.has(path) ? earlier.get(path) : { path, text: index.fileAt(path)?.text ?? "" };
  const pauseIfDue = timeSlices();
  for await (const { entry } of changesOf(journal, plan)) {
    await pauseIfDue();
    const time = Date.parse(entry.time);
    if (time < since) break;
    if (!entry.edits) largeChanges.push(time);
    const splices = (entry.edits ?? []).filter(({ from, to }) => isNote(to?.path ?? from?.path));
    if (isCopy(entry, plan)) {
      for (const { to } of splices) if (to && to.digest === digest(fileAt(to.path)?.text ?? "")) explained.add(to.path);
      continue;
    }
    const edits = splices.flatMap((splice) => {
      const back = editFrom(reversed(splice), splice.to && fileAt(splice.to.path));
      // A hand edit breaks the chain. A new note's first text is still known.
      if (!back) return editFrom(splice, undefined) ?? [];
      if (back.from) explained.add(back.from.path);
      if (back.from) earlier.set(back.from.path, undefined);
      if (back.to) earlier.set(back.to.path, back.to);
      return { from: back.to, to: back.from };
    });
    add(entry.role === "sync" ? { time, isReceived: true, isPulled: true } : { time, who: entry.who }, edits);
  }

  for (const { time, author, isPulled, files } of history?.commits.toSorted((a, b) => b.time - a.time) ?? []) {
    await pauseIfDue();
    const file = (path: string, text?: string): NewFile | undefined => (text ? { path, text } : undefined);
    const edits = files.map(({ path, before, after }) => ({ from: file(path, before), to: file(path, after) }));
    add({ time, who: author, isPulled }, edits);
  }
  return { byId, explained, largeChanges };
}

/** A restore, or the sync that first fetched the project. Its notes are new only to this folder, so it is no news. */
function isCopy({ isRestore, role, edits = [] }: JournalEntry, { project }: Plan): boolean {
  return isRestore ?? (role === "sync" && edits.some(({ from, to }) => !from && to?.path === project.path));
}
