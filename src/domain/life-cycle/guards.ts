import { claimantOf, claimOn, isUnderWay, ownershipOf } from "../claims";
import { blockingAncestor, blockingWorkflow } from "../dependencies";
import { nextTask } from "../next-task";
import { hasBlockingProblem } from "../open-work";
import { listPhrase, phrase } from "../phrase";
import { PlanNode, subtrees } from "../plan/node";
import { Refusal } from "../refusal";
import { needsAcceptance } from "./own-status";
import { unattendedRefusal } from "./refusals";
import type { StatusChange } from "./status-change";
import { isCounted } from "./status-traits";

/** Throws a `Refusal` if the status change must not be made. */
export type Guard = (statusChange: StatusChange) => void;

export const requireValidNote: Guard = ({ node }) => {
  if (!hasBlockingProblem(node)) return;
  throw new Refusal("broken-note", phrase`The note of ${node} has a problem.`, {
    fix: "See validate_project, and repair it first.",
    advice: "Repair it first.",
  });
};

export const requireFinishedChildren: Guard = ({ node, action }) => {
  const open = node.children.filter((child) => isCounted(child.status) && child.status !== "done");
  if (open.length === 0) return;
  const fix = `Call start_task(under: "${node.ref}") to take one.`;
  throw new Refusal("wrong-status", phrase`${node} has ${open.length} unfinished below it: ${listPhrase(open, 5)}.`, {
    fix: action === "start" ? fix : `Finish or cancel them first. ${fix}`,
    advice: "Finish or cancel them first.",
  });
};

export const requireOpenAncestors: Guard = ({ node }) => {
  const blocker = blockingAncestor(node);
  if (blocker)
    throw new Refusal(
      "wrong-status",
      phrase`${node} is held by ${blocker}, which is ${blocker.status}. Reopen that first.`,
    );
};

export const requirePlannedWorkflow: Guard = ({ node }) => {
  const workflow = [node, ...node.ancestors].map(blockingWorkflow).find(Boolean);
  if (!workflow) return;
  const cause = phrase`${node} waits for the workflow ${workflow}, still in ${workflow.note.phase}.`;
  throw new Refusal("wrong-status", cause, { fix: "See get_workflow." });
};

/** An unattended agent may not cancel or delete work that waits for a person's answer or review. */
export function requireNothingAwaitsPerson({ node, caller }: Pick<StatusChange, "node" | "caller">): void {
  const awaits = ({ note, rollUp }: PlanNode): boolean =>
    isCounted(rollUp.own) &&
    (rollUp.own === "blocked" || rollUp.own === "in-review" || needsAcceptance(note, rollUp.own));
  const waiting = caller.isUnattended ? subtrees([node]).find(awaits) : undefined;
  if (waiting) throw unattendedRefusal(phrase`${waiting} waits on a person, and what becomes of it`);
}

/** A run's agent has a worktree and a branch for one task, so other work would end up in the wrong place. */
export const requireTaskOfRun: Guard = ({ node, caller: { task } }) => {
  if (task === undefined || task === node.id) return;
  throw new Refusal("not-allowed", phrase`${node} is not your task. A run started you for ${task} alone.`, {
    fix: "Finish yours, and end your turn. The run starts another agent for each task.",
  });
};

export const requireUnderWay: Guard = ({ node }) => {
  if (isUnderWay(node)) return;
  throw new Refusal("wrong-status", phrase`Nobody has started ${node} itself (it is ${node.status}).`, {
    fix: "Leave a note with log_progress.",
  });
};

/** Only starting respects an assignee: anyone may finish or block work that nobody has begun. */
export const requireOwnership: Guard = ({ plan, node, claims, caller, action, takeOver }) => {
  const isContested = action === "start" || (node.status === "in-progress" && caller.role !== "person");
  if (takeOver || !isContested || ownershipOf(node, claims, caller) !== "theirs") return;
  const state = node.status === "in-progress" ? "is in progress by" : "is assigned to";
  const instead = nextTask(plan, claims, caller)?.node;
  const how = action === "set" ? "call complete_task with take_over: true" : "pass take_over: true";
  const when = claimOn(node, claims)?.interrupted
    ? "to do it here, without the changes left there"
    : "if they have stopped";
  const claimant = claimantOf(node, claims);
  // Agents on two machines often have one name, and the caller could take the work for its own.
  const namesake =
    claimant === caller.name && node.note.content.history.starts > 0
      ? " (probably on another machine: this one has no record of the start)"
      : "";
  throw new Refusal("claimed", phrase`${node} ${state} ${claimant}${namesake}.`, {
    fix: phrase`${instead ? phrase`Take ${instead} instead` : "Nothing else is ready"}, or ${how} ${when}.`,
  });
};
