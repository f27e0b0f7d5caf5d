import { isUnderWay } from "./claims";
import { danglingDependency, holdingWorkflow, isMet } from "./dependencies";
import type { Release } from "./plan/item";
import type { PlanNode } from "./plan/node";
import type { RollUp } from "./roll-up";
import type { Urgency, Waiter } from "./urgency";
import { isClosed, isHolding } from "./vocabulary";

export interface ReadyTask {
  readonly node: PlanNode;
  readonly urgency: Urgency;
  readonly depth: number;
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
}

/** What it was found from, besides the subtree itself. */
interface Survey extends OpenWork {
  /** This list is made anew when any note changes that is not a node, such as a workflow. */
  readonly releases: readonly Release[];
  readonly outside: { readonly dependency: PlanNode; readonly wasMet: boolean }[];
}

/** A roll-up is made anew after any change below its node, so a part of the plan that is at rest is not walked again. */
const surveys = new WeakMap<RollUp, Survey>();

export function openWorkOf(
  root: PlanNode,
  releases: readonly Release[],
  urgencyOf: (node: PlanNode) => Urgency,
): OpenWork {
  const known = surveys.get(root.rollUp);
  if (known?.releases === releases && known.outside.every(({ dependency, wasMet }) => isMet(dependency) === wasMet)) {
    return known;
  }
  const work: Survey = {
    ready: [],
    underWay: [],
    inReview: [],
    blocked: [],
    drafts: [],
    waiting: [],
    waiters: [],
    releases,
    outside: [],
  };

  /** Answers with the urgency of the most urgent open work at or below the node. */
  const visit = (node: PlanNode, depth: number, held: boolean): Urgency => {
    const { status, isLeaf } = node.rollUp;
    if (status === "draft") work.drafts.push(node);
    if (status === "draft" || isClosed(status)) return Infinity;
    for (const dependency of node.dependsOn) {
      if (!dependency.isWithin(root)) work.outside.push({ dependency, wasMet: isMet(dependency) });
    }

    const isTask = status === "todo" && isLeaf && node.unsortedChildren.every((child) => child.status === "cancelled");
    const waits = isWaiting(node) || (isTask && isInDoubt(node));
    if (status === "blocked") work.blocked.push(node);
    else if (status === "in-review") work.inReview.push(node);
    else if (isUnderWay(node)) work.underWay.push(node);
    else if (waits && !held) work.waiting.push(node);

    let urgency = isLeaf ? urgencyOf(node) : Infinity;
    if (isTask && !held && !waits) work.ready.push({ node, urgency, depth });
    const holdsChildren = held || waits || isHolding(status);
    for (const child of node.children) urgency = Math.min(urgency, visit(child, depth + 1, holdsChildren));
    if (waits && urgency < Infinity) work.waiters.push({ node, urgency });
    return urgency;
  };
  visit(root, 0, false);
  surveys.set(root.rollUp, work);
  return work;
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
