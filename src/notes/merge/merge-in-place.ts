import { CONFLICT_CALLOUT } from "../conflicts";
import { appendToDescription } from "../log";
import { lineEndOf } from "../properties/frontmatter";
import { conflictDetails } from "./conflict-text";
import { mergeNote, noteIn, type MergedNote } from "./merge-note";

/**
 * Merges one note where no other file can be read or written, so its conflicts go into a callout in its own text.
 * Undefined unless the three are readable versions of one note of a plan.
 */
export function mergeInPlace(base: string, local: string, remote: string): MergedNote | undefined {
  const notes = [base, local, remote].map(noteIn);
  const ids = new Set(notes.flatMap((note) => (note?.hasStoredId ? note.id : [])));
  if (ids.size > 1 || notes.some((note) => !note || note.broken)) return undefined;
  const merged = mergeNote({ text: base }, { text: local }, { text: remote });
  if (merged.conflicts.length === 0) return merged;

  const { text } = merged;
  const lines = merged.conflicts.map(conflictDetails).join("\n\n").split("\n");
  const callout = [`${CONFLICT_CALLOUT} Which is right?`, ...lines.map((line) => (line ? `> ${line}` : ">"))].join(
    "\n",
  );
  const bodyStart = noteIn(text)?.bodyStart ?? 0;
  const [head, eol] = [text.slice(0, bodyStart), lineEndOf(text)];
  return {
    ...merged,
    text: head + (head.endsWith("\n") ? "" : eol) + appendToDescription(text.slice(bodyStart), callout, eol),
  };
}
