import { blockingAncestor, isMet, unmetDependencies } from "../../domain/dependencies";
import { needsAcceptance } from "../../domain/life-cycle/own-status";
import { NODE } from "../../domain/plan/item";
import type { PlanNode } from "../../domain/plan/node";
import { flagsOn } from "../../domain/recheck";
import { formatChanges } from "../../notes/log-changes";
import { failuresText, otherResultsText } from "../checks/report-text";
import { checkTask, requireFinishedChecks } from "../checks/task-checks";
import { find, named } from "../find-notes";
import { field, requireText, requireUrl } from "../input";
import { defineOperation } from "../operation";
import { changePlan } from "../plans";
import { fetchFirst } from "../sharing/working-loop";
import { inline, label, lines, paragraphs, sideEffectsText, truncate } from "../text-format";
import { unmetBoxesOf } from "./checked";
import { handIn, requireCompletable, untickedText } from "./hand-in";
import { findNext, nextText } from "./next";
import { claimantCaller, useClaimantName } from "./ownership";
import { taskChanges } from "./task-changes";
import { hasUnseenBoxes } from "./task-notices";
import { findUnder, originOf, rememberOffer } from "./work-scope";

export const completeTask = defineOperation({
  name: "complete_task",
  description: 'Run a task\'s checks, finish it and get the next. Unticked "Done when" boxes send it to review.',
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
    await fetchFirst(session);
    const work = await taskChanges(session, input);
    const changes = work?.logged;
    const checks = await checkTask(session, input, work, (plan, node, claims) =>
      requireCompletable(
        { plan, node, claims, caller: claimantCaller(session.caller, node, claims, input.agent) },
        input,
      ),
    );
    const result = await changePlan(session, input, (change) => {
      const { plan, claims } = change;
      const node = find(plan, NODE, input.node);
      const under = input.under === undefined ? originOf(session, change, node) : findUnder(plan, input.under);
      const awaited = [node, ...node.ancestors].filter((each) => each.dependants.length > 0 && !isMet(each));
      useClaimantName(change, node, input.agent);
      requireFinishedChecks(plan, node, checks, { mayFail: input.review });
      const objections = handIn(change, node, {
        ...input,
        summary,
        changes,
        properties: { ...work?.properties, ...pullRequest },
        checks: checks?.report,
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
        checks: checks?.report,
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
        result.checks && failuresText(result.checks),
        result.checks && otherResultsText(result.checks),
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

function isFree(node: PlanNode): boolean {
  const isOpen = node.status === "todo" || node.status === "in-progress";
  return isOpen && !blockingAncestor(node) && unmetDependencies(node).length === 0;
}
