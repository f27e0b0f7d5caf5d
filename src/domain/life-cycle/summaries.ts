import type { NodeNote } from "../note";
import { eventsOf, type LogEntry } from "./log-events";

/** What a node's completions said was built, oldest first: rework adds to that, and never replaces it. */
export function summaryOf({ content }: NodeNote): string | undefined {
  return summaryIn(content.log);
}

export function summaryIn(log: readonly LogEntry[]): string | undefined {
  const summaries = new Set(eventsOf(log, "completed").map(({ summary }) => summary));
  return [...summaries].join("\nThen: ") || undefined;
}
