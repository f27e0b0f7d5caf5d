import { phrase, type Phrase } from "../phrase";
import { PlanNode } from "../plan/node";
import { Refusal } from "../refusal";
import type { Status } from "../vocabulary";
import type { StatusChange } from "./status-change";

/** For a status change that no row of the table allows. */
export function wrongStatusRefusal({ node, from, action }: StatusChange): Refusal {
  const reopen = `update_node(node: "${node.ref}", status: "todo")`;
  if (action === "pause") {
    return new Refusal("wrong-status", phrase`Nobody has started ${node} itself (it is ${from}).`, {
      fix: "Leave a note with log_progress.",
    });
  }
  if (from === "blocked") {
    const question = (node.note.blockedReason ?? "no reason given").replace(/\r\n?|[\n\u2028\u2029]/g, "\n  ");
    return new Refusal("wrong-status", phrase`${node} is blocked: ${question}\nIts question comes first.`, {
      fix: `Once a person has answered: update_node(node: "${node.ref}", answer).`,
    });
  }
  if (action === "block") return new Refusal("wrong-status", phrase`${node} is ${from}, so there is nothing to block.`);
  if (action === "complete" && from === "done") {
    return new Refusal("wrong-status", phrase`${node} is already done.`, { fix: "Add to it with log_progress." });
  }
  const how =
    from === "in-review"
      ? `a person has to send it back: update_node(node: "${node.ref}", answer)`
      : from === "done" && !node.rollUp.isLeaf
        ? "first add a child to it"
        : `first reopen it with ${reopen}`;
  return new Refusal("wrong-status", phrase`${node} is ${from}.`, { fix: `To work on it, ${how}.` });
}

export function unattendedStatusRefusal({ node, from }: StatusChange): Refusal {
  return unattendedRefusal(phrase`${node} is ${from}, and what becomes of it`);
}

/** For an unattended agent. `what` is the subject of a sentence. */
export function unattendedRefusal(what: Phrase): Refusal {
  return new Refusal(
    "not-allowed",
    phrase`${what} is a person's decision. You run unattended, so you can't pass it on.`,
    {
      fix: "Leave it to them, and carry on with your own work.",
    },
  );
}

export function rolledUpStatusRefusal(node: PlanNode, status: Status): Refusal {
  const { done, total } = node.rollUp;
  return new Refusal(
    "wrong-status",
    phrase`${node} is ${node.status} because of its children (${done} of ${total} done), so it can't be set to ${status}. Change them instead, or set it to draft, blocked or cancelled.`,
  );
}
