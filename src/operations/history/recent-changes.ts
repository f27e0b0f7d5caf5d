import type { Plan } from "../../domain/plan/plan";
import { logTime } from "../../notes/log";
import type { Journal } from "../../store/journal";
import type { JournalEntry } from "../../store/journal-entry";
import { clip } from "../text-format";

export interface Change {
  readonly id: string;
  /** ISO 8601. */
  readonly time: string;
  readonly who: string;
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
    if (entry.project !== plan.project.id) continue;
    if (entry.undoes && !undone.has(entry.id)) undone.add(entry.undoes);
    yield { entry, undone: undone.has(entry.id) };
  }
}

export async function recentChanges(
  journal: Journal,
  plan: Plan,
  max: number,
  wanted: (entry: JournalEntry) => boolean = () => true,
): Promise<Change[]> {
  const changes: Change[] = [];
  for await (const { entry, undone } of changesOf(journal, plan)) {
    const { id, time, who, summary, notes, edits, skipped } = entry;
    const canUndo =
      !undone && edits !== undefined && !edits.some(({ from, to }) => !from && to?.path === plan.project.path);
    if (wanted(entry) && changes.push({ id, time, who, summary, note: notes[0]?.id, undone, canUndo, skipped }) >= max)
      break;
  }
  return changes;
}

export function changeLine({ id, time, who, summary, undone, skipped }: Change): string {
  const left = skipped ? ` [interrupted; not applied to ${clip(skipped.join(", "), 200)}]` : "";
  return `${logTime(new Date(time))} ${who} ${clip(summary, 200)} (${id})${undone ? " [undone]" : ""}${left}`;
}
