import { doubtfulOutcomeOf } from "../../domain/checks/doubtful-outcome";
import { unmadeChecksOf } from "../../domain/checks/unmade-checks";
import type { PlanNode } from "../../domain/plan/node";
import type { Plan } from "../../domain/plan/plan";

/** For work in review whose checks failed or were not verified, which of the two. A later check leaves it unverified. */
export function doubtfulChecksOf(plan: Plan, node: PlanNode): "failed" | "unverified" | undefined {
  if (node.status !== "in-review") return undefined;
  return doubtfulOutcomeOf(node) ?? (unmadeChecksOf(plan, node).length > 0 ? "unverified" : undefined);
}
