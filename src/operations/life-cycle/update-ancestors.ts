import type { Claim } from "../../domain/claims";
import { inheritedFeedback } from "../../domain/life-cycle/feedback";
import { feedbackOn, hasOwnCriteria } from "../../domain/life-cycle/own-status";
import { isClosed, isCounted } from "../../domain/life-cycle/status-traits";
import type { PlanNode } from "../../domain/plan/node";
import { PlanChange } from "../../store/plan-change";
import { setOwnStatus } from "../../store/stored-statuses";

/** Reopens ancestors that have unmet boxes, and marks their answers as used. `claim` is the finished node's. */
export function updateAncestorsOfFinished(change: PlanChange, finished: PlanNode, claim: Claim | undefined): void {
  // An answer that came after the start was not in the brief.
  const hadAnswers = claim?.feedback === undefined || claim.feedback >= inheritedFeedback(finished).length;
  for (const node of finished.ancestors.filter(({ note }) => !note.broken)) {
    const { own } = change.tracker.observe(node);
    const { note } = node;
    // It was done before. New work below it makes its open boxes and its commands count again.
    if (own === "done" && hasOwnCriteria(note)) setOwnStatus(change, node, "todo");
    const isAnswered = feedbackOn(note, own).some(({ kind }) => kind === "answered");
    if (isAnswered && hadAnswers && node.children.every(isSubmitted)) {
      change.log(node, { type: "answer-used" });
      change.set(node, { blocked_reason: undefined });
    }
  }
}

function isSubmitted({ status, rollUp, children }: PlanNode): boolean {
  return (
    isClosed(status) || !isCounted(status) || status === "in-review" || (!rollUp.isTask && children.every(isSubmitted))
  );
}
