import type { PlanNode } from "../../domain/plan/node";

/** For work in review whose checks failed or were not verified, which of the two. */
export function doubtfulChecksOf({ status, note }: PlanNode): "failed" | "unverified" | undefined {
  const outcome = note.content.history.checks?.outcome;
  return status === "in-review" && (outcome === "failed" || outcome === "unverified") ? outcome : undefined;
}
