import { blockingAncestor, isMet, unmetDependencies } from "../../domain/dependencies";
import { objectionsTo, type Objection } from "../../domain/life-cycle/completion-checks";
import type { CodeChanges } from "../../domain/life-cycle/log-events";
import { needsAcceptance } from "../../domain/life-cycle/own-status";
import { transitionFor } from "../../domain/life-cycle/transitions";
import { phrase } from "../../domain/phrase";
import { labelOf, NODE } from "../../domain/plan/item";
import type { PlanNode } from "../../domain/plan/node";
import type { NoteChanges } from "../../domain/properties/tables";
import { flagsOn } from "../../domain/recheck";
import { Refusal } from "../../domain/refusal";
import { criteriaIn, tick } from "../../notes/criteria";
import { formatChanges } from "../../notes/log-changes";
import { PlanChange } from "../../store/plan-change";
import { find, named } from "../find-notes";
import { field, requireText, requireUrl } from "../input";
import { changeStatus, statusChangeOf } from "../life-cycle/change-status";
import { defineOperation } from "../operation";
import { changePlan } from "../plans";
import { stampsUpToDate } from "../requirements/stamps";
import {
  bullets,
  inline,
  label,
  lines,
  paragraphs,
  sideEffectsText,
  truncate,
  untruncated,
  type Truncated,
} from "../text-format";
import { readChecked, unmetBoxesOf } from "./checked";
import { findNext, nextText } from "./next";
import { useClaimantName } from "./ownership";
import { taskChanges } from "./task-changes";
import { hasUnseenBoxes } from "./task-notices";
import { findUnder, originOf, rememberOffer } from "./work-scope";

export const completeTask = defineOperation({
  name: "complete_task",
  description: 'Finish a task and get the next. It goes to review instead if "Done when" boxes stay unticked.',
  alwaysLoad: true,
  input: () => ({
    node: field.line(),
    summary: field.text("What now exists, for those who build on it"),
    evidence: field.text("Tests run, and their results").optional(),
    checked: field.list('Boxes met (text, number or "all") and requirement ids checked').optional(),
    review: field.flag("A person should accept it"),
    pull_request: field.line("URL").optional(),
    under: field.line().optional(),
    agent: field.line().optional(),
    take_over: field.flag(),
    pid: field.pid(),
  }),
  async run(input, session) {
    const summary = requireText("summary", input.summary);
    const pullRequest = input.pull_request ? { pull_request: requireUrl("pull_request", input.pull_request) } : {};
    const work = await taskChanges(session, input);
    const changes = work?.logged;
    const result = await changePlan(session, input, (change) => {
      const { plan, claims } = change;
      const node = find(plan, NODE, input.node);
      const under = input.under === undefined ? originOf(session, change, node) : findUnder(plan, input.under);
      const awaited = [node, ...node.ancestors].filter((each) => each.dependants.length > 0 && !isMet(each));
      useClaimantName(change, node, input.agent);
      const objections = handIn(change, node, {
        ...input,
        summary,
        changes,
        properties: { ...work?.properties, ...pullRequest },
        hasUnseenBoxes: hasUnseenBoxes(session, change, node),
      });
      change.summary = `completed ${node.title}${objections.length > 0 ? ", for review" : ""}`;

      const heldBy = blockingAncestor(node);
      const unblocked = [...new Set(awaited.filter(isMet).flatMap((each) => each.dependants))].filter(isFree);
      return {
        ...named(node),
        status: node.status,
        heldBy: heldBy && { ...named(heldBy), status: heldBy.status },
        reasons: objections.map(({ reason }) => reason),
        needsAcceptance: needsAcceptance(node.note, node.status),
        unticked: truncate(unmetBoxesOf(node), 20, (box) => box),
        recorded: Object.entries(formatChanges(changes)).flatMap(([name, list]) => (list ? `${name}: ${list}` : [])),
        changedRequirements: truncate(flagsOn(plan, node), 10, ({ requirement }) => named(requirement)),
        isUnattended: change.caller.isUnattended,
        unblocked: truncate(unblocked, 10, named),
        next: findNext(session, plan, claims, change.caller, under),
      };
    });
    await work?.saveAsStopped();
    rememberOffer(session, result.next);
    return result;
  },
  placesSideEffects: true,
  reply: (result) =>
    paragraphs(
      lines(
        `${result.status === "done" ? "Done" : "In review"}: ${label(result)}`,
        result.reasons.join(" "),
        result.needsAcceptance && "It waits for a person to accept it.",
        result.unticked.total > 0 && untickedText(result.unticked, result.needsAcceptance),
        result.heldBy && `It is part of ${label(result.heldBy)}, which is ${result.heldBy.status}.`,
        ...result.recorded,
        result.changedRequirements.total > 0 &&
          `Changed or added since it was started: ${inline(result.changedRequirements)}. ` +
            (result.isUnattended
              ? "A person will recheck the work against them."
              : 'Check the work against them, then update_node(node, recheck: "confirm" or "reopen").'),
        sideEffectsText(result),
        result.unblocked.total > 0 && `Unblocked: ${inline(result.unblocked)}`,
      ),
      nextText(result.next),
    ),
});

interface Completion {
  readonly summary: string;
  readonly evidence?: string;
  readonly checked?: readonly string[];
  readonly review?: boolean;
  readonly take_over?: boolean;
  readonly changes?: CodeChanges;
  readonly properties: NoteChanges;
  readonly hasUnseenBoxes: boolean;
}

/** Answers with what keeps the work in review. With nothing, it is done. */
function handIn(change: PlanChange, node: PlanNode, completion: Completion): Objection[] {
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
  const request = { action: "complete", to: "done", ticks: boxes.size, takeOver: completion.take_over } as const;
  const objections = objectionsTo(statusChangeOf(change, node, request));
  if (completion.review) objections.unshift({ review: "person", reason: "You asked for a review." });
  const kinds = objections.map(({ review }) => review);
  const review = kinds.includes("person") ? "person" : kinds[0];
  const changesNothing =
    review !== undefined && boxes.size === 0 && (review === "person") === needsAcceptance(node.note, node.status);
  if (node.status === "in-review" && changesNothing) throw stillInReview(node, review);

  const checked = requirements.map(labelOf).join(", ") || undefined;
  const report = { type: "completed", summary, evidence, checked, review, changes } as const;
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
  return objections;
}

function stillInReview(node: PlanNode, review: Objection["review"]): Refusal {
  const fix =
    review === "person"
      ? 'Only a person ends that. Once they have told you that they accept it: update_node(node, status: "done").'
      : untickedText(untruncated(unmetBoxesOf(node)), false);
  return new Refusal("wrong-status", phrase`${node} is in review.`, { fix });
}

function untickedText(boxes: Truncated<ReturnType<typeof unmetBoxesOf>[number]>, needsAcceptance: boolean): string {
  return lines(
    `These boxes are unticked. If they are met, call complete_task again with their numbers in checked${needsAcceptance ? "" : ", which finishes it"}.`,
    boxes.first.some(({ isRework }) => isRework) && '"all" leaves out the rework: name each once you have done it.',
    bullets(boxes, ({ number, text, isRework }) => `${text} (${isRework ? "rework, " : ""}box ${number})`),
  );
}

function isFree(node: PlanNode): boolean {
  const isOpen = node.status === "todo" || node.status === "in-progress";
  return isOpen && !blockingAncestor(node) && unmetDependencies(node).length === 0;
}
