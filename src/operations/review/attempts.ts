import { eventsOf, type EventOf } from "../../domain/life-cycle/log-events";
import type { PlanNode } from "../../domain/plan/node";
import { sinceLastDone } from "../work/logged-work";

/** The reason for which work was last sent back, and the completion that this was about. */
export interface EarlierAttempt {
  readonly reason?: string;
  /** Missing if the task had been done, so that all of its present changes are new. */
  readonly completion?: EventOf<"completed">;
  /** How many completions the log had by then. */
  readonly completions: number;
}

export function latestCompletion(node: PlanNode): EventOf<"completed"> | undefined {
  return eventsOf(sinceLastDone(node), "completed").at(-1);
}

export function earlierAttempt(node: PlanNode): EarlierAttempt | undefined {
  const { log } = node.note.content;
  const open = sinceLastDone(node);
  const sentBack = open.findLast(({ event }) => event.type === "sent-back");
  if (sentBack?.event.type !== "sent-back") return undefined;
  return {
    reason: sentBack.event.text,
    completion: eventsOf(open.slice(0, open.indexOf(sentBack)), "completed").at(-1),
    completions: eventsOf(log.slice(0, log.indexOf(sentBack)), "completed").length,
  };
}
