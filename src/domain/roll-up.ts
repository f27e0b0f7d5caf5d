import type { NodeNote } from "./note";
import type { PlanNode } from "./plan/node";
import { isClosed, isCounted, isHolding, type Status } from "./vocabulary";

export interface RollUp {
  readonly status: Status;
  /** Counted leaves at or below the node, and how many of them are done. */
  readonly total: number;
  readonly done: number;
  /** No counted child: the node is itself the work. */
  readonly isLeaf: boolean;
  /** What depends on the node may start. */
  readonly delivered: boolean;
}

/** Only starting a task stores `held_to`, which tells a claim from a rolled-up `in-progress`. */
export function isClaimed(note: NodeNote): boolean {
  return note.status === "in-progress" && note.assignee !== undefined && note.heldTo !== undefined;
}

export function isBug(note: NodeNote): boolean {
  return note.tags.some((tag) => tag.toLowerCase() === "bug");
}

export function rollUp(node: PlanNode): RollUp {
  const { note } = node;
  let counted = 0;
  let finished = 0;
  let begun = false;
  let total = 0;
  let done = 0;
  let childrenDelivered = true;
  for (const child of node.unsortedChildren) {
    const below = child.rollUp;
    if (!isCounted(below.status)) continue;
    counted++;
    total += below.total;
    done += below.done;
    if (below.status === "done") finished++;
    begun ||= below.status !== "todo" && below.status !== "blocked";
    childrenDelivered &&= below.delivered || isBug(child.note);
  }

  const own = note.broken && isClosed(note.status) ? "todo" : note.status;
  if (counted === 0) {
    const wasRolledUp = own === "in-progress" && note.assignee === undefined && node.unsortedChildren.length > 0;
    const status = wasRolledUp ? "todo" : own;
    return { status, total: 1, done: status === "done" ? 1 : 0, isLeaf: true, delivered: isClosed(status) };
  }

  const allDone = finished === counted;
  const keepsOwn = isHolding(own) || isClaimed(note) || (own === "in-review" && allDone);
  const status = keepsOwn ? own : allDone && !note.broken ? "done" : begun ? "in-progress" : "todo";
  const delivered = isClosed(status) || (childrenDelivered && !keepsOwn && !note.broken);
  return { status, total, done, isLeaf: false, delivered };
}

/**
 * Keeps what `compute` found from a node and all below it, until any of that changes: its roll-up is then made anew.
 * What a node inherits may change without that, so only a top-level node's may go into the result.
 * `fixed` are what never changes for a node, such as its plan's levels.
 */
export function perSubtree<T extends object, Fixed extends unknown[]>(
  compute: (node: PlanNode, ...fixed: Fixed) => T,
): (node: PlanNode, ...fixed: Fixed) => T {
  const known = new WeakMap<RollUp, T>();
  return (node, ...fixed) => {
    let value = known.get(node.rollUp);
    if (!value) known.set(node.rollUp, (value = compute(node, ...fixed)));
    return value;
  };
}
