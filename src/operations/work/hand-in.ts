import { NO_CHECKS } from "../../domain/checks/check-record";
import { unmadeChecksOf } from "../../domain/checks/unmade-checks";
import { objectionsTo, type Objection } from "../../domain/life-cycle/completion-checks";
import type { CodeChanges } from "../../domain/life-cycle/log-events";
import { needsAcceptance } from "../../domain/life-cycle/own-status";
import type { StatusChange } from "../../domain/life-cycle/status-change";
import { transitionFor } from "../../domain/life-cycle/transitions";
import { phrase } from "../../domain/phrase";
import { labelOf } from "../../domain/plan/item";
import type { PlanNode } from "../../domain/plan/node";
import type { NoteChanges } from "../../domain/properties/tables";
import { Refusal } from "../../domain/refusal";
import { criteriaIn, tick } from "../../notes/criteria";
import { PlanChange } from "../../store/plan-change";
import { recordOf, type CheckReport } from "../checks/check-report";
import { otherResultsText } from "../checks/report-text";
import { changeStatus, statusChangeOf } from "../life-cycle/change-status";
import { keepFlagsIfFinished, stampsUpToDate } from "../requirements/stamps";
import { bullets, lines, untruncated, type Truncated } from "../text-format";
import { readChecked, unmetBoxesOf } from "./checked";

interface Completion {
  readonly summary: string;
  readonly evidence?: string;
  readonly checked?: readonly string[];
  readonly review?: boolean;
  readonly take_over?: boolean;
  readonly changes?: CodeChanges;
  readonly checks?: CheckReport;
  readonly properties: NoteChanges;
  readonly hasUnseenBoxes: boolean;
}

/** Refuses what `handIn` would refuse whatever the checks find, so that nobody waits for them in vain. */
export function requireCompletable(
  task: Pick<StatusChange, "plan" | "node" | "claims" | "caller">,
  { checked = [], take_over }: Pick<Completion, "checked" | "take_over">,
): void {
  const { plan, node } = task;
  const statusChange = {
    ...task,
    action: "complete",
    from: node.status,
    to: "in-review",
    takeOver: take_over,
  } as const;
  transitionFor(statusChange);
  readChecked(plan, node, checked);
  objectionsTo(statusChange);
}

/** Completes a task, and returns what keeps it in review. With nothing, it is done. */
export function handIn(change: PlanChange, node: PlanNode, completion: Completion): Objection[] {
  const { plan, caller } = change;
  const { summary, evidence, changes } = completion;
  change.requireWritable(node);
  transitionFor(statusChangeOf(change, node, { action: "complete", to: "in-review" }));
  const { boxes, requirements, isByPosition } = readChecked(plan, node, completion.checked ?? []);
  if (isByPosition && completion.hasUnseenBoxes) {
    throw new Refusal("stale", phrase`The boxes of ${node} have changed since you read them.`, {
      fix: "See which of them are met now, and call again.",
    });
  }
  const checks = completion.checks && recordOf(completion.checks);
  const request = {
    action: "complete",
    to: "done",
    ticks: boxes.size,
    takeOver: completion.take_over,
    checks: checks?.outcome,
  } as const;
  const objections = objectionsTo(statusChangeOf(change, node, request));
  if (completion.review) objections.unshift({ review: "person", reason: "You asked for a review." });
  const kinds = objections.map(({ review }) => review);
  const review = kinds.includes("person") ? "person" : kinds[0];
  const logged = node.note.content.history.checks;
  const changesNothing =
    review !== undefined &&
    boxes.size === 0 &&
    // Where an earlier release logged no checks, a record of some is news.
    (checks?.outcome ?? (logged && NO_CHECKS.outcome)) === logged?.outcome &&
    unmadeChecksOf(plan, node).length === 0 &&
    (review === "person") === needsAcceptance(node.note, node.status);
  if (node.status === "in-review" && changesNothing) throw stillInReview(node, review, completion.checks);

  const checked = requirements.map(labelOf).join(", ") || undefined;
  const report = {
    type: "completed",
    summary,
    evidence,
    checked,
    checks: checks ?? (review && NO_CHECKS),
    review,
    changes,
  } as const;
  // Naming a requirement is a verdict on its flag, which an unattended agent never gives.
  const stamps = stampsUpToDate(plan, node, caller.isUnattended ? [] : requirements);
  changeStatus(
    change,
    node,
    { ...request, to: review ? "in-review" : "done", report },
    { ...completion.properties, ...stamps },
  );
  if (boxes.size > 0)
    change.editBody(node, (body) =>
      tick(
        body,
        criteriaIn(body).filter((_box, at) => boxes.has(at)),
      ),
    );
  // The reply names the flags that are left, and is worked out before the change ends.
  change.tracker.markRequested(node, "flags");
  keepFlagsIfFinished(change, node);
  return objections;
}

function stillInReview(node: PlanNode, review: Objection["review"], checks: CheckReport | undefined): Refusal {
  const boxes = unmetBoxesOf(node);
  const fix = lines(
    review === "person"
      ? 'Only a person ends that. Once they have told you that they accept it: update_node(node, status: "done").'
      : boxes.length > 0 && untickedText(untruncated(boxes), false),
    checks && otherResultsText(checks),
  );
  return new Refusal("wrong-status", phrase`${node} is in review.`, { fix });
}

export function untickedText(
  boxes: Truncated<ReturnType<typeof unmetBoxesOf>[number]>,
  needsAcceptance: boolean,
): string {
  return lines(
    `These boxes are unticked. If they are met, call complete_task again with their numbers in checked${needsAcceptance ? "" : ", which finishes it"}.`,
    boxes.first.some(({ isRework }) => isRework) && '"all" leaves out the rework: name each once you have done it.',
    bullets(boxes, ({ number, text, isRework }) => `${text} (${isRework ? "rework, " : ""}box ${number})`),
  );
}
