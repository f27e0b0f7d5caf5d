import { isUnderWay } from "./claims";
import { blockingWorkflow, danglingDependency, isCancelled, isMet } from "./dependencies";
import { newFeedbackKind } from "./life-cycle/feedback";
import { blocksChildren, isClosed, isTentative } from "./life-cycle/status-traits";
import type { PlanNode } from "./plan/node";
import type { Urgency, Waiter } from "./urgency";

export interface ReadyTask {
  readonly node: PlanNode;
  readonly urgency: Urgency;
  readonly depth: number;
  /** It, or a node above it, has just come back from a person. */
  readonly isReturned: boolean;
}

/** The unfinished work at and below one top-level node, each list in tree order. */
export interface OpenWork {
  readonly ready: ReadyTask[];
  readonly underWay: PlanNode[];
  readonly inReview: PlanNode[];
  readonly blocked: PlanNode[];
  readonly drafts: PlanNode[];
  readonly waiting: PlanNode[];
  readonly waiters: Waiter[];
  readonly stranded: PlanNode[];
  /** Dependencies on other top-level nodes' work. The lists are out of date once one of them is met or reopened. */
  readonly outsideDependencies: { readonly dependency: PlanNode; readonly wasMet: boolean }[];
}

/** `isUsable` tells whether a dependency lets work start. */
export function openWorkOf(root: PlanNode, urgencyOf: (node: PlanNode) => Urgency, isUsable = isMet): OpenWork {
  const work: OpenWork = {
    ready: [],
    underWay: [],
    inReview: [],
    blocked: [],
    drafts: [],
    waiting: [],
    waiters: [],
    stranded: [],
    outsideDependencies: [],
  };

  /** Below closed work, nothing is offered, but drafts and what was never finished are still there. */
  const visitClosed = ({ children }: PlanNode): void => {
    for (const child of children) {
      if (isClosed(child.status)) visitClosed(child);
      else (isTentative(child.status) && !isCancelled(child) ? work.drafts : work.stranded).push(child);
    }
  };

  /** Returns the urgency of the most urgent open work at or below the node. */
  const visit = (node: PlanNode, depth: number, isBlockedAbove: boolean, belowReturned: boolean): Urgency => {
    const { status, isLeaf, isTask } = node.rollUp;
    if (isTentative(status)) work.drafts.push(node);
    if (isClosed(status)) visitClosed(node);
    if (isTentative(status) || isClosed(status)) return Infinity;
    for (const dependency of node.dependsOn) {
      if (!dependency.isWithin(root)) work.outsideDependencies.push({ dependency, wasMet: isMet(dependency) });
    }

    const awaitsDrafts = isLeaf && node.unsortedChildren.some((child) => isTentative(child.status));
    const isCandidate = status === "todo" && isTask && !awaitsDrafts;
    const waits = isWaiting(node, isUsable) || (isCandidate && hasBlockingProblem(node));
    if (status === "blocked") work.blocked.push(node);
    else if (status === "in-review") work.inReview.push(node);
    else if (isUnderWay(node)) work.underWay.push(node);
    else if (waits && !isBlockedAbove) work.waiting.push(node);

    let urgency = isTask ? urgencyOf(node) : Infinity;
    const isReturned = belowReturned || newFeedbackKind(node) !== undefined;
    if (isCandidate && !isBlockedAbove && !waits) work.ready.push({ node, urgency, depth, isReturned });
    const areChildrenBlocked = isBlockedAbove || waits || blocksChildren(status);
    for (const child of node.children)
      urgency = Math.min(urgency, visit(child, depth + 1, areChildrenBlocked, isReturned));
    if (waits && urgency < Infinity) work.waiters.push({ node, urgency });
    return urgency;
  };
  visit(root, 0, false, false);

  return work;
}

/** Whether the note is broken, has an unclear status or shares its id. Such a node is never offered. */
export function hasBlockingProblem(node: PlanNode): boolean {
  const { broken, faults } = node.note;
  return broken || node.sharesId || faults.some((fault) => fault.property === "status");
}

function isWaiting(node: PlanNode, isUsable: typeof isMet): boolean {
  return (
    !node.dependsOn.every(isUsable) || blockingWorkflow(node) !== undefined || danglingDependency(node) !== undefined
  );
}
