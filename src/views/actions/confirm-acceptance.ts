import type { PlanNode } from "../../domain/plan/node";
import type { Status } from "../../domain/vocabulary";
import { clip } from "../../operations/text-format";
import { OUTCOME_LABELS } from "../checks/check-results";
import { doubtfulChecksOf } from "../checks/doubtful-checks";
import { showForm } from "../controls/dialog";

/** Calls `setStatus`, but asks first if that would accept work whose checks failed or were not verified. */
export function confirmAcceptance(
  within: Element,
  nodes: readonly PlanNode[],
  to: Status,
  setStatus: () => unknown,
): unknown {
  const doubts = nodes.flatMap((node) => {
    const outcome = doubtfulChecksOf(node);
    return outcome ? `${OUTCOME_LABELS[outcome]}: ${node.title}` : [];
  });
  if (to !== "done" || doubts.length === 0) return setStatus();
  const text = clip(doubts.join(". "), 400);
  return showForm(within, { title: "Accept anyway?", text, action: "Accept anyway", submit: setStatus });
}
