import { labelOf } from "../../domain/plan/item";
import type { PlanNode } from "../../domain/plan/node";
import { Refusal } from "../../domain/refusal";
import { isHolding, type Status } from "../../domain/vocabulary";
import { asRemark } from "../../notes/log";
import type { PlanChange } from "../../store/plan-change";
import { withoutClaim } from "../../store/stored-statuses";

/** Sets a status directly, as a person does. It claims nothing and holds the work to no requirement. */
export function setStatus(change: PlanChange, node: PlanNode, status: Status, note?: string): void {
  const was = node.status;
  const wasHeld = isHolding(was) || was === "in-review" || node.note.heldTo !== undefined;
  const skipsReview = status === "done" && was !== "in-review" && was !== "done" && node.rollUp.isLeaf;
  if (skipsReview && change.plan.project.note.review && change.caller.role === "agent") {
    throw new Refusal(
      "bad-input",
      `In this project a person accepts all work. Finish ${labelOf(node)} with complete_task.`,
    );
  }

  const question = node.note.blockedReason;
  change.set(node, {
    status,
    ...(status !== "blocked" && { blocked_reason: undefined }),
    ...(status === "todo" && was !== "todo" && withoutClaim(node)),
  });
  // "todo" on a parent means "let go of it": its children then say how far it is.
  if (node.status !== status && !(status === "todo" && wasHeld && was !== "done")) {
    const { done, total } = node.rollUp;
    throw new Refusal(
      "wrong-status",
      `${labelOf(node)} is ${node.status} because of its children (${done} of ${total} done), so it can't be set to ${status}. ` +
        "Change them instead, or set it to draft, blocked or cancelled.",
    );
  }

  if (was === "in-review" && status === "done") change.log(node, note ? `accepted: ${note}` : "accepted");
  else if (was === "in-review" && status === "todo") change.log(node, note ? `sent back: ${note}` : "sent back");
  else if (was === "blocked" && note)
    change.log(node, `answered: ${note}${question ? `\nThe question was: ${question}` : ""}`);
  else if (note) change.log(node, asRemark(note));
}
