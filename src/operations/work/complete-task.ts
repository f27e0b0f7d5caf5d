import { holdingAncestor, isMet, unmetDependencies } from "../../domain/dependencies";
import { bodyOf } from "../../domain/note";
import { labelOf, NODE } from "../../domain/plan/item";
import type { PlanNode } from "../../domain/plan/node";
import { flagsOn, holdsConfirming, holdsFor } from "../../domain/recheck";
import { Refusal } from "../../domain/refusal";
import { isClosed } from "../../domain/vocabulary";
import { criteriaIn, tick } from "../../notes/criteria";
import { asReportText, completionIn } from "../../notes/log";
import { field, requireText } from "../input";
import { find, findScope, named } from "../naming";
import { defineOperation } from "../operation";
import { changePlan } from "../plans";
import { all, bullets, clip, inline, label, lines, paragraphs, some } from "../wording";
import { checksIn } from "./checks";
import { codeChanges } from "./code-changes";
import { findNext, nextText } from "./next";
import { requireOwn } from "./ownership";
import { rememberScope, scopeOf } from "./scopes";
import { requireFinishedChildren } from "./unfinished-children";

const REVIEW_ASKED = "Review: asked for";

export const completeTask = defineOperation({
  name: "complete_task",
  description: 'Finish a task and get the next. It goes to review instead if "Done when" boxes stay unticked.',
  alwaysLoad: true,
  input: () => ({
    node: field.line(),
    summary: field.text("What now exists, for those who build on it"),
    evidence: field.text("Tests run, and their results").optional(),
    checked: field.list('Boxes met (text, number or "all") and requirement ids checked').optional(),
    review: field.flag("A person should accept it, e.g. an open pull request"),
    under: field.line("Subtree for the next task; by default as it was started").optional(),
    agent: field.line().optional(),
    take_over: field.flag(),
    pid: field.pid(),
  }),
  async run(input, session) {
    const summary = requireText("summary", input.summary);
    const changes = await codeChanges(session, input);
    const result = await changePlan(session, input, (change) => {
      const { plan } = change;
      const node = find(plan, NODE, input.node);
      const under = input.under === undefined ? scopeOf(session.store, plan, node) : findScope(plan, input.under);
      const checks = checksIn(plan, node, input.checked ?? []);
      change.requireWritable(node);
      requireOpen(
        node,
        checks.boxes.some(({ isMet }) => !isMet),
      );
      requireFinishedChildren(node, "It finishes by itself when they do.");
      const caller = requireOwn(change, node, input);
      const openAbove = node.ancestors.filter((ancestor) => ancestor.status !== "done");
      const awaited = [node, ...node.ancestors].filter((each) => each.dependants.length > 0 && !isMet(each));

      const wasStarted = node.note.heldTo !== undefined && node.status !== "todo";
      change.editBody(node, (body) => tick(body, checks.boxes));
      const unticked = criteriaIn(bodyOf(node.note)).filter(({ isMet }) => !isMet);
      const wantsReview = input.review === true || wasReviewAsked(node);
      const inReview = plan.project.note.review || wantsReview || unticked.length > 0;
      change.set(node, { held_to: wasStarted ? holdsConfirming(node, checks.requirements) : holdsFor(plan, node) });
      const flags = wasStarted ? flagsOn(plan, node) : [];
      change.set(node, { status: inReview ? "in-review" : "done", blocked_reason: undefined });
      const entry = lines(
        `completed${inReview ? ", for review" : ""}: ${asReportText(summary)}`,
        input.evidence?.trim() && `Evidence: ${asReportText(input.evidence.trim())}`,
        checks.requirements.length > 0 && `Checked: ${checks.requirements.map(labelOf).join(", ")}`,
        wantsReview && unticked.length > 0 && REVIEW_ASKED,
        ...changes,
      );
      change.log(node, entry, caller.name);
      change.summary = `completed ${node.title}${inReview ? ", for review" : ""}`;

      const unblocked = [...new Set(awaited.filter(isMet).flatMap((each) => each.dependants))].filter(isFree);
      return {
        ...named(node),
        status: node.status,
        unticked: some(unticked, 20, ({ text }) => clip(text, 200)),
        recorded: changes,
        changedRequirements: some(flags, 10, ({ requirement }) => named(requirement)),
        finishedParents: openAbove.filter((ancestor) => ancestor.status === "done").map(named),
        unblocked: some(unblocked, 10, named),
        next: findNext(session, plan, change.claims, caller, under),
      };
    });
    if (result.next.task) rememberScope(session.store, result.next.task.id, result.next.under?.id);
    return result;
  },
  reply: (result) =>
    paragraphs(
      lines(
        result.status === "done"
          ? `Done: ${label(result)}`
          : `In review: ${label(result)}\nIt waits for a person to accept it.`,
        result.unticked.total > 0 &&
          `These boxes are unticked. If they are met, call complete_task again with checked.\n${bullets(result.unticked, String)}`,
        ...result.recorded,
        result.changedRequirements.total > 0 &&
          `Changed or added since it was started: ${inline(result.changedRequirements)}. Check the work against them, then update_node(node, recheck: "confirm" or "reopen").`,
        result.finishedParents.length > 0 && `Also finished: ${inline(all(result.finishedParents))}`,
        result.unblocked.total > 0 && `Unblocked: ${inline(result.unblocked)}`,
      ),
      nextText(result.next),
    ),
});

/** Ticking the last boxes of work in review finishes it, unless its completion also asked for a person. */
function wasReviewAsked(node: PlanNode): boolean {
  return node.status === "in-review" && (completionIn(bodyOf(node.note))?.split("\n").includes(REVIEW_ASKED) ?? false);
}

function isFree(node: PlanNode): boolean {
  const isOpen = node.status === "todo" || node.status === "in-progress";
  return isOpen && !holdingAncestor(node) && unmetDependencies(node).length === 0;
}

function requireOpen(node: PlanNode, ticksMore: boolean): void {
  if (isClosed(node.status))
    throw new Refusal("wrong-status", `${labelOf(node)} is already ${node.status}. Add to it with log_progress.`);
  if (node.status === "in-review" && !ticksMore) {
    throw new Refusal(
      "wrong-status",
      `${labelOf(node)} is in review. Once a person has accepted it: update_node(node, status: "done").`,
    );
  }
}
