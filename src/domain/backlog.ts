import { danglingDependency, holdingWorkflow, isMet } from "./dependencies";
import { LIMITS } from "./limits";
import { groupBy } from "./multimap";
import type { PlanNode } from "./plan/node";
import { perVersion } from "./plan/plan";
import { isUnderWay } from "./claims";
import { mostUrgentWaiters, urgencyScale, type Urgency, type Waiter } from "./urgency";
import { isClosed, isHolding } from "./vocabulary";

/** A plan's unfinished work, the same for every caller. */
export interface Backlog {
  /** Tasks that could start now, in next-task order. */
  readonly ready: readonly PlanNode[];
  readonly underWay: readonly PlanNode[];
  readonly inReview: readonly PlanNode[];
  readonly blocked: readonly PlanNode[];
  /** The topmost drafts. */
  readonly drafts: readonly PlanNode[];
  /** The topmost nodes that a dependency, a workflow or a problem keeps from starting. */
  readonly waiting: readonly PlanNode[];
  /** The more urgent work that moved a ready task up. */
  readonly neededBy: ReadonlyMap<PlanNode, PlanNode>;
}

/** A note that can't be trusted to say whether it is open work, or can't be told from its copy. */
export function isInDoubt(node: PlanNode): boolean {
  const { broken, faults } = node.note;
  return broken || node.sharesId || (faults.length > 0 && faults.some((fault) => fault.property === "status"));
}

function isWaiting(node: PlanNode): boolean {
  if (node.dependsOn.length > 0 && !node.dependsOn.every(isMet)) return true;
  if (node.attached.length > 0 && holdingWorkflow(node)) return true;
  return (node.linkFaults.length > 0 || node.note.faults.length > 0) && danglingDependency(node) !== undefined;
}

export const backlogOf = perVersion((plan): Backlog => {
  const urgencyOf = urgencyScale(plan);
  const ready: { node: PlanNode; urgency: Urgency; depth: number }[] = [];
  const underWay: PlanNode[] = [];
  const inReview: PlanNode[] = [];
  const blocked: PlanNode[] = [];
  const drafts: PlanNode[] = [];
  const waiting: PlanNode[] = [];
  const waiters: Waiter[] = [];

  /** Answers with the urgency of the most urgent open work at or below the node. */
  const visit = (node: PlanNode, depth: number, held: boolean): Urgency => {
    const { status, isLeaf } = node.rollUp;
    if (status === "draft") drafts.push(node);
    if (status === "draft" || isClosed(status)) return Infinity;

    const isTask = status === "todo" && isLeaf && node.unsortedChildren.every((child) => child.status === "cancelled");
    const waits = isWaiting(node) || (isTask && isInDoubt(node));
    if (status === "blocked") blocked.push(node);
    else if (status === "in-review") inReview.push(node);
    else if (isUnderWay(node)) underWay.push(node);
    else if (waits && !held) waiting.push(node);

    let urgency = isLeaf ? urgencyOf(node) : Infinity;
    if (isTask && !held && !waits) ready.push({ node, urgency, depth });
    const holdsChildren = held || waits || isHolding(status);
    for (const child of node.children) urgency = Math.min(urgency, visit(child, depth + 1, holdsChildren));
    if (waits && urgency < Infinity) waiters.push({ node, urgency });
    return urgency;
  };
  for (const root of plan.roots) visit(root, 0, false);

  const needed = mostUrgentWaiters(waiters);
  const neededBy = new Map<PlanNode, PlanNode>();
  const ranks = groupBy(ready, ({ node, urgency, depth }) => {
    if (node.note.returned) return -Infinity;
    const waiter = needed.get(node);
    if (waiter && waiter.urgency < urgency) neededBy.set(node, waiter.node);
    return Math.min(urgency, waiter?.urgency ?? Infinity) * (LIMITS.depth + 1) - depth;
  });
  const inOrder: PlanNode[] = [];
  for (const [, group] of [...ranks].sort(([a], [b]) => a - b)) for (const { node } of group) inOrder.push(node);
  return { ready: inOrder, underWay, inReview, blocked, drafts, waiting, neededBy };
});
