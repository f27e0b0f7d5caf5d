import type { Plan } from "../../domain/plan/plan";
import { Refusal } from "../../domain/refusal";
import { logTime } from "../../notes/log";
import type { Journal } from "../../store/journal";
import type { JournalEntry } from "../../store/journal-entry";
import { clip } from "../text-format";

export const NAME_A_CHANGE = "Pass an id from get_changes as change.";

export interface Change {
  readonly id: string;
  /** ISO 8601. */
  readonly time: string;
  readonly who: string;
  /** A person made it with a command, which may have been a script's. */
  readonly isCommand: boolean;
  readonly summary: string;
  /** The id of the note that it is mainly about. */
  readonly note?: string;
  readonly undone: boolean;
  readonly canUndo: boolean;
  readonly skipped?: string[];
}

/** A project's changes, newest first. */
export async function* changesOf(
  journal: Journal,
  plan: Plan,
): AsyncGenerator<{ entry: JournalEntry; undone: boolean }> {
  const undone = new Set<string>();
  for await (const entry of journal.entries()) {
    // One sync can change several projects, and names only the first.
    if (entry.project !== plan.project.id && !entry.notes.some(({ id, path }) => plan.at(path)?.id === id)) continue;
    if (entry.undoes && !undone.has(entry.id)) undone.add(entry.undoes);
    yield { entry, undone: undone.has(entry.id) };
  }
}

export async function findChange(
  journal: Journal,
  plan: Plan,
  id: string,
): Promise<{ entry: JournalEntry; undone: boolean } | undefined> {
  for await (const change of changesOf(journal, plan)) if (change.entry.id === id) return change;
  return undefined;
}

export function unknownChangeRefusal(id: string): Refusal {
  return new Refusal("not-found", `No change ${id} is recorded.`, { fix: NAME_A_CHANGE });
}

export async function recentChanges(
  journal: Journal,
  plan: Plan,
  max: number,
  wanted: (entry: JournalEntry) => boolean = () => true,
): Promise<Change[]> {
  const changes: Change[] = [];
  for await (const { entry, undone } of changesOf(journal, plan)) {
    const isCommand = entry.role === "shell";
    const { id, time, who, summary, notes, edits, skipped } = entry;
    const canUndo =
      !undone &&
      entry.role !== "sync" &&
      edits !== undefined &&
      !edits.some(({ from, to }) => !from && to?.path === plan.project.path);
    if (
      wanted(entry) &&
      changes.push({ id, time, who, isCommand, summary, note: notes[0]?.id, undone, canUndo, skipped }) >= max
    )
      break;
  }
  return changes;
}

export function changeLine({ id, time, who, summary, undone, skipped }: Change): string {
  const left = skipped ? ` [interrupted; not applied to ${clip(skipped.join(", "), 200)}]` : "";
  return `${logTime(new Date(time))} ${who} ${clip(summary, 200)} (${id})${undone ? " [undone]" : ""}${left}`;
}
