import { eventsOf, type CodeChanges, type EventOf, type LogEntry } from "../../domain/life-cycle/log-events";
import type { PlanNode } from "../../domain/plan/node";
import { isStart, sinceLastDone } from "../work/logged-work";

/** The reason for which work was last sent back, and the completion that this was about. */
export interface EarlierAttempt {
  readonly reason?: string;
  /** Missing if the task had been done, so that all of its present changes are new. */
  readonly completion?: EventOf<"completed">;
  /** Its changes, with what a run committed for its agent afterwards. */
  readonly changes?: CodeChanges;
  /** How many completions the log had by then. */
  readonly completions: number;
}

const isSentBack = ({ event }: LogEntry): boolean => event.type === "sent-back";

export function latestCompletion(node: PlanNode): EventOf<"completed"> | undefined {
  return lastCompletionIn(sinceLastDone(node));
}

/** With the commits that a run made of what its agent left. */
function lastCompletionIn(log: readonly LogEntry[]): EventOf<"completed"> | undefined {
  const at = log.findLastIndex(({ event }) => event.type === "completed");
  const since = at < 0 ? [] : log.slice(at);
  const [completion] = eventsOf(since, "completed");
  const restart = since.findIndex(isStart);
  const late = eventsOf(restart < 0 ? since : since.slice(0, restart), "committed").at(-1);
  return completion && late ? { ...completion, changes: late.changes } : completion;
}

export function earlierAttempt(node: PlanNode): EarlierAttempt | undefined {
  const { log } = node.note.content;
  const open = sinceLastDone(node);
  const sentBack = open.findLast(isSentBack);
  if (sentBack?.event.type !== "sent-back") return undefined;
  const before = open.slice(0, open.indexOf(sentBack));
  return {
    reason: sentBack.event.text,
    completion: eventsOf(before, "completed").at(-1),
    changes: lastCompletionIn(before)?.changes,
    completions: eventsOf(log.slice(0, log.findLastIndex(isSentBack)), "completed").length,
  };
}
