import { memoize } from "../../domain/memoize";
import type { Item } from "../../domain/plan/item";
import type { Plan } from "../../domain/plan/plan";
import type { Store } from "../../store/store";
import { LOG_TIME_STEP_MS } from "../work/logged-work";
import { revisionsSince, type NoteHistory, type Revisions } from "./revisions";

/** Files that were written this soon after one another were written by one command. */
const COPY_GAP_MS = 2_000;
const MAX_SAMPLED_FILES = 300;

const fileTimeOf = memoize(
  (item: Item) => item.version,
  (item, { storage }: Store) => storage.modifiedTime?.(item.path),
  // Obsidian may not list a file yet that a bridge has just written.
  (time) => time !== undefined,
);

/** What can be known about the period since a time, besides the notes' logs. */
export interface Evidence {
  readonly since: number;
  readonly revisions: Revisions["byId"];
  /** Whether a time in a note's log lies in the period. */
  isLoggedSince(item: Item, time: number): boolean;
  /** When the note's file changed, if that was in the period and nothing records why. Only a guess can rest on it. */
  unexplainedEditTime(item: Item): number | undefined;
}

export async function evidenceSince(store: Store, plan: Plan, since: number, git?: NoteHistory): Promise<Evidence> {
  const { byId, explained, largeChanges } = await revisionsSince(store, plan, since, git);
  const items = [...plan.items()];
  const step = Math.ceil(items.length / MAX_SAMPLED_FILES);
  const times = items.flatMap((item, at) => (at % step === 0 && fileTimeOf(item, store)) || []).sort((a, b) => a - b);
  // A clone or a copy gives every file a new time, so the times of the oldest files tell nothing. Nor do an import's.
  const bursts = [times[0] ?? 0, ...largeChanges].map((start) => burstFrom(start, times));
  return {
    since,
    revisions: byId,
    // A log keeps only minutes. Within the period's first minute, the file tells which came first.
    isLoggedSince: (item, time) =>
      time >= since || (time + LOG_TIME_STEP_MS > since && (fileTimeOf(item, store) ?? since) >= since),
    unexplainedEditTime(item) {
      const time = explained.has(item.path) ? 0 : (fileTimeOf(item, store) ?? 0);
      return time > since && !bursts.some(({ start, end }) => time >= start && time <= end) ? time : undefined;
    },
  };
}

/** The period in which files were written one after another, from a time on. `times` is sorted. */
function burstFrom(start: number, times: readonly number[]): { start: number; end: number } {
  const last = times.reduce((end, time) => (time > end && time - end <= COPY_GAP_MS ? time : end), start);
  return { start: start - COPY_GAP_MS, end: last + COPY_GAP_MS };
}
