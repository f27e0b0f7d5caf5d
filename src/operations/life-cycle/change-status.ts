import { facesChecks } from "../../domain/checks/checked-rules";
import { claimOn, isUnderWay } from "../../domain/claims";
import { unmetDependencies } from "../../domain/dependencies";
import type { LogEvent } from "../../domain/life-cycle/log-events";
import { needsAcceptance } from "../../domain/life-cycle/own-status";
import { rolledUpStatusRefusal } from "../../domain/life-cycle/refusals";
import type { StatusChange, StatusRequest } from "../../domain/life-cycle/status-change";
import { blocksChildren, isBegun } from "../../domain/life-cycle/status-traits";
import { canHaveStatus, validateStatusChange } from "../../domain/life-cycle/transitions";
import { hasBlockingProblem } from "../../domain/open-work";
import { subtrees, type PlanNode } from "../../domain/plan/node";
import type { NoteChanges } from "../../domain/properties/tables";
import { isInRunBranch, RUN_BRANCH } from "../../domain/run/branches";
import { PlanChange } from "../../store/plan-change";
import { setOwnStatus, storeStatus } from "../../store/stored-statuses";
import { stampsUpToDate } from "../requirements/stamps";
import { loggedWork } from "../work/logged-work";
import { addReworkBox, writeReworkBox } from "./boxes";
import { updateAncestorsOfFinished } from "./update-ancestors";

export function statusChangeOf(
  { plan, caller, claims }: PlanChange,
  node: PlanNode,
  request: StatusRequest,
): StatusChange {
  // A recheck is about the work that was done on the node itself, whatever has been added below it since.
  const isOwnWork = request.action === "recheck" && node.status !== "done";
  return { plan, node, caller, claims, from: isOwnWork ? node.rollUp.own : node.status, ...request };
}

/**
 * The only way in which an operation changes a node's own status. It asks the transition table, logs what that says,
 * and keeps the question, the assignee, the claim and the flags in step. `more` are set along with the status.
 */
export function changeStatus(change: PlanChange, node: PlanNode, request: StatusRequest, more?: NoteChanges): void {
  change.requireWritable(node);
  // Earlier steps of this change may have changed its children.
  storeStatus(change, node);
  // A recheck's caller named no status, so the change is reported as a side effect.
  if (request.action !== "recheck") change.tracker.markRequested(node, "status");
  const statusChange = statusChangeOf(change, node, request);
  const { action, from, to, text } = statusChange;
  if (action === "set" && from === to) return rewriteCurrentStatus(change, node, text);
  if (action === "set" && !canHaveStatus(node, to)) throw rolledUpStatusRefusal(node, to);
  const event = validateStatusChange(statusChange);

  const { note, rollUp } = node;
  const wasInPersonsReview = needsAcceptance(note, rollUp.own);
  const claim = claimOn(node, change.claims);
  const isUnclaimed = action !== "start" && to !== "done" && to !== "in-review";
  const properties = {
    // A question that was answered by hand stays in the briefs until the work is handed in.
    ...(from === "blocked" || (!isUnclaimed && action !== "start") ? { blocked_reason: undefined } : {}),
    ...(isUnclaimed && note.assignee === note.content.history.starter && { assignee: undefined }),
    ...(isUnclaimed && isBegun(from) && note.heldTo && stampsUpToDate(change.plan, node)),
    ...more,
  };
  if (event) change.log(node, event);
  if (event?.type === "sent-back" && text) {
    if (request.rework) for (const box of request.rework) writeReworkBox(change, node, box);
    else addReworkBox(change, node, text);
  }
  if (event?.type === "accepted" && event.isPassedOn) change.tracker.report("passed-on", node);
  if (event?.type === "accepted" && isInRunBranch(node) && loggedWork(node).latestWork)
    change.tracker.report("unmerged", node, RUN_BRANCH);
  for (const part of to === "cancelled" ? subtrees([node]) : [])
    if (isInRunBranch(part) && loggedWork(part).latestWork) change.tracker.report("unreverted", part, RUN_BRANCH);
  // Where only the status said that a person has to accept it, the log has to from now on.
  if (wasInPersonsReview && to !== "done" && !needsAcceptance(node.note, to))
    change.log(node, { type: "review-asked" });
  setOwnStatus(change, node, to, properties);
  change.setClaim(node.id, undefined);
  if (action === "complete" || (to === "done" && from !== "in-review")) updateAncestorsOfFinished(change, node, claim);
  reportWhatIsLeft(change, node, event);
}

/** Reports work that goes on below a blocked or cancelled node, and what still keeps a reopened node waiting. */
function reportWhatIsLeft({ tracker }: PlanChange, node: PlanNode, event: LogEvent | undefined): void {
  const { status } = node;
  for (const part of blocksChildren(status) ? subtrees(node.children) : []) {
    if (isUnderWay(part) || part.status === "in-review") tracker.report("left-below", part, status);
  }
  if (event?.type !== "sent-back" && event?.type !== "answered") return;
  const obstacles = [...unmetDependencies(node), ...node.ancestors.filter((above) => blocksChildren(above.status))];
  const kind = obstacles.every((each) => each.status === "in-review" && isInRunBranch(each))
    ? "waits-for-run"
    : "waits";
  if (obstacles.length > 0) tracker.report(kind, node, obstacles.map(({ title }) => title).join(", "));
}

/** For a status that is set to what it already is. Writing it repairs a value that could not be read. */
function rewriteCurrentStatus(change: PlanChange, node: PlanNode, text: string | undefined): void {
  if (node.rollUp.isLeaf || hasBlockingProblem(node)) setOwnStatus(change, node, node.rollUp.own);
  if (text) change.log(node, { type: "remark", text });
}

/** Checks a new node's status against the transition table. The note has to exist first. */
export function requireStatusAllowed(change: PlanChange, node: PlanNode, action: "create" | "import"): void {
  validateStatusChange(statusChangeOf(change, node, { action, to: node.status }));
  if (action === "create" && node.status === "done" && change.caller.role === "agent" && facesChecks(change.plan, node))
    change.tracker.report("unchecked", node);
}
