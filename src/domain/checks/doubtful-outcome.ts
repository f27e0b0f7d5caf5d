import type { PlanNode } from "../plan/node";

/** The outcome of the checks of a task's last completion, if they failed or could not be made. */
export function doubtfulOutcomeOf({ note }: PlanNode): "failed" | "unverified" | undefined {
  const outcome = note.content.history.checks?.outcome;
  return outcome === "failed" || outcome === "unverified" ? outcome : undefined;
}
