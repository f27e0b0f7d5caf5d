import type { CheckOutcome } from "../checks/check-record";
import { facesChecks } from "../checks/checked-rules";
import { phrase } from "../phrase";
import { Refusal } from "../refusal";
import { requireFinishedChildren, requireOwnership, requireTaskOfRun, type Guard } from "./guards";
import { needsAcceptance } from "./own-status";
import type { StatusChange } from "./status-change";

/** Why finished work is not done yet, and what ends its review. */
export interface Objection {
  readonly reason: string;
  readonly review: "person" | "checks";
}

/** Throws a `Refusal` if the work can't be handed in at all. */
type CompletionCheck = (statusChange: StatusChange) => Objection | false | void;

const CHECK_OBJECTIONS: Partial<Record<CheckOutcome, Objection>> = {
  failed: { review: "checks", reason: "Its checks fail." },
  unverified: { review: "checks", reason: "Some of its checks could not be made, so it is not verified." },
};

/** Every agent's change to `done` passes these, whichever tool it uses. */
const COMPLETION_CHECKS: readonly CompletionCheck[] = [
  requireTaskOfRun,
  requireFinishedChildren,
  requireOwnership,
  ({ caller }) => caller.task !== undefined && { review: "person", reason: "A person reviews all work of a run." },
  ({ plan }) => plan.project.note.review && { review: "person", reason: "In this project a person accepts all work." },
  ({ node }) =>
    needsAcceptance(node.note, node.rollUp.own) && {
      review: "person",
      reason: "It was sent to a person's review, which only their acceptance ends.",
    },
  ({ node, ticks = 0 }) =>
    node.note.content.unmetBoxes.length > ticks && { review: "checks", reason: "It has unticked boxes." },
  ({ plan, node, checks }) => (checks || facesChecks(plan, node)) && CHECK_OBJECTIONS[checks ?? "unverified"],
];

export function objectionsTo(statusChange: StatusChange): Objection[] {
  return COMPLETION_CHECKS.flatMap((check) => check(statusChange) || []);
}

/** Refuses work that could only go to review, for a caller that asked for `done`. */
export const requireNoObjection: Guard = (statusChange) => {
  const reasons = objectionsTo(statusChange).map(({ reason }) => reason);
  if (reasons.length === 0) return;
  throw new Refusal("wrong-status", phrase`${statusChange.node} can't be set to done. ${reasons.join(" ")}`, {
    fix: "Finish it with complete_task, and name the boxes that are met in checked.",
  });
};
