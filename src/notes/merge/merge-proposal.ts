import type { Note } from "../../domain/note";
import type { Conflict } from "./conflict";
import { otherSide, type Side, type Sides } from "./sides";

/**
 * For a proposal that one side accepted and the other rejected. Accepting has already changed other notes, and those
 * changes merge like any others, so only the accepting side's status is true.
 */
export function opposedDecisions(notes: Sides<Note | undefined>): { winner: Side; conflict: Conflict } | undefined {
  const statusIn = (note: Note | undefined): string | undefined =>
    note?.type === "proposal" ? note.status : undefined;
  for (const winner of ["first", "second"] as const) {
    const note = notes[winner];
    if (note?.type !== "proposal" || note.status !== "accepted" || statusIn(notes.base) === "accepted") continue;
    if (statusIn(notes[otherSide(winner)]) === "rejected")
      return { winner, conflict: { kind: "proposal", weakens: note.weakens, changes: note.changes } };
  }
  return undefined;
}
