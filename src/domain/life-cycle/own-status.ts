import type { NodeNote } from "../note";
import type { Status } from "../vocabulary";
import type { Feedback } from "./history";
import { blocksChildren } from "./status-traits";

/** How many children a node has, how many of them count, and how many are done. */
export interface ChildCounts {
  readonly all: number;
  readonly counted: number;
  readonly done: number;
}

/** The status that a node has apart from its children. `status` may be one that roll-up wrote over it. */
export function ownStatusOf(note: NodeNote, children: ChildCounts): Status {
  const { status, ownStatus } = note;
  if (blocksChildren(status)) return status;
  if (ownStatus !== undefined) return ownStatus;
  if (children.counted > 0) return beforeRollUp(note, children);
  return status === "in-progress" && children.all > 0 && note.assignee === undefined ? "todo" : status;
}

/** For a parent with no `own_status`. Release 0.1.0 did not store it, so it is inferred from the log. */
function beforeRollUp(note: NodeNote, children: ChildCounts): Status {
  const { status, content } = note;
  if (status === "in-review" || isClaimed(note, status)) return status;
  if (status === "done") return children.done === 0 || content.history.outcome ? "done" : "todo";
  // A note that this release has written, or that kept its assignee, was reopened by hand.
  const isRolledUp = note.heldWording === undefined && note.assignee === undefined;
  return (isRolledUp && content.history.outcome) || "todo";
}

/** Only starting a task stores `held_to`, which tells a claim from a status that a person set. */
export function isClaimed(note: NodeNote, own: Status): boolean {
  return own === "in-progress" && note.assignee !== undefined && note.heldTo !== undefined;
}

/** Whether only a person's acceptance can finish the node. */
export function needsAcceptance({ content }: NodeNote, own: Status): boolean {
  const { review } = content.history;
  if (own !== "in-review") return own !== "done" && review !== undefined;
  return review === "unknown" ? content.unmetBoxes.length === 0 : review !== "checks";
}

/** The answers and send-backs that no completion has acted on, with those that were made by editing the note. */
export function feedbackOn({ content, blockedReason }: NodeNote, own: Status): readonly Feedback[] {
  if (own !== "todo" && own !== "in-progress") return [];
  const { feedback, openRequests } = content.history;
  // The tools take a question away with its answer, so one that is still there was answered in an editor.
  const byHand = openRequests.filter(({ kind }) => kind === "sent back" || blockedReason !== undefined);
  const unlogged = blockedReason !== undefined && byHand.length === 0;
  return [...feedback, ...byHand, ...(unlogged ? [{ kind: "answered", question: blockedReason } as const] : [])];
}

/** Whether something is left to do on a parent once its children are done. */
export function hasOwnWork(note: NodeNote, own: Status): boolean {
  if (own === "done") return false;
  if (own === "in-review" || hasOwnCriteria(note) || note.content.history.hasPausedChanges) return true;
  return needsAcceptance(note, own) || feedbackOn(note, own).length > 0;
}

/** Whether a node has boxes or commands that only finishing the node itself can satisfy. */
export function hasOwnCriteria({ content, verify }: NodeNote): boolean {
  return verify.length > 0 || content.unmetBoxes.length > 0;
}
