import { describeUnmade, unmadeChecksOf } from "../../domain/checks/unmade-checks";
import type { PlanNode } from "../../domain/plan/node";
import type { Plan } from "../../domain/plan/plan";
import { flagsOn } from "../../domain/recheck";
import type { Status } from "../../domain/vocabulary";
import { clip } from "../../operations/text-format";
import { CHECKS_CHANGED, OUTCOME_LABELS } from "../checks/check-results";
import { doubtfulChecksOf } from "../checks/doubtful-checks";
import { showForm } from "../controls/dialog";
import { RULE_CHANGED } from "../review/changed-rules";

/** Calls `setStatus`, but asks first if that would accept work whose checks failed or were not verified, or that needs a recheck. */
export function confirmAcceptance(
  within: Element,
  plan: Plan,
  nodes: readonly PlanNode[],
  to: Status,
  setStatus: () => unknown,
): unknown {
  const doubts = nodes.flatMap((node) => {
    const outcome = doubtfulChecksOf(plan, node);
    const unmade = unmadeChecksOf(plan, node);
    const isFlagged = node.status === "in-review" && flagsOn(plan, node).length > 0;
    return [
      outcome && `${OUTCOME_LABELS[outcome]}: ${node.title}`,
      unmade.length > 0 && `${CHECKS_CHANGED}: ${describeUnmade(unmade)}`,
      isFlagged && `${RULE_CHANGED}: ${node.title}`,
    ].filter(Boolean);
  });
  if (to !== "done" || doubts.length === 0) return setStatus();
  const text = clip(doubts.join(". "), 400);
  return showForm(within, { title: "Accept anyway?", text, action: "Accept anyway", submit: setStatus });
}
