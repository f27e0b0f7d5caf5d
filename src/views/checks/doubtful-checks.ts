import { doubtfulOutcomeOf } from "../../domain/checks/doubtful-outcome";
import type { PlanNode } from "../../domain/plan/node";

/** For work in review whose checks failed or were not verified, which of the two. */
export function doubtfulChecksOf(node: PlanNode): "failed" | "unverified" | undefined {
  return node.status === "in-review" ? doubtfulOutcomeOf(node) : undefined;
}
