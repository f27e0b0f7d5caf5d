import type { NodeNote } from "../note";
import { eventsOf } from "./log-events";

/** What a node's completions said was built, oldest first: rework adds to that, and never replaces it. */
export function summaryOf({ content }: NodeNote): string | undefined {
  const summaries = new Set(eventsOf(content.log, "completed").map(({ summary }) => summary));
  return [...summaries].join("\nThen: ") || undefined;
}
