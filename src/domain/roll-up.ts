import { hasOwnWork, isClaimed, ownStatusOf, type ChildCounts } from "./life-cycle/own-status";
import { blocksChildren, isBegun, isClosed, isCounted } from "./life-cycle/status-traits";
import type { NodeNote } from "./note";

import type { Status } from "./vocabulary";

export interface RollUp {
  readonly status: Status;
  /** What the status would be without the children. */
  readonly own: Status;
  readonly children: ChildCounts;
  /** The counted tasks at or below the node, and how many of them are done. */
  readonly total: number;
  readonly done: number;
  /** No counted child. */
  readonly isLeaf: boolean;
  /** The node is itself a piece of work: a leaf, or an open parent whose children are all done. */
  readonly isTask: boolean;
  /** What depends on the node may start. */
  readonly delivered: boolean;
}

/** What roll-up reads of a `PlanNode`. */
interface RollUpInput {
  readonly note: NodeNote;
  readonly unsortedChildren: readonly { readonly note: NodeNote; readonly rollUp: RollUp }[];
}

export function isBug(note: NodeNote): boolean {
  return note.foundIn !== undefined || note.tags.some((tag) => tag.toLowerCase() === "bug");
}

/** With `newOwn`, as it would be if the node's own status were set to that. */
export function rollUp(node: RollUpInput, newOwn?: Status): RollUp {
  const { note, unsortedChildren } = node;
  let counted = 0;
  let finished = 0;
  let begun = false;
  let total = 0;
  let done = 0;
  let childrenDelivered = true;
  for (const child of unsortedChildren) {
    const below = child.rollUp;
    if (!isCounted(below.status)) continue;
    counted++;
    total += below.total;
    done += below.done;
    if (below.status === "done") finished++;
    begun ||= isBegun(below.status) || (below.status === "todo" && below.done > 0);
    childrenDelivered &&= below.delivered || isBug(child.note);
  }

  const children = { all: unsortedChildren.length, counted, done: finished };
  const read = newOwn ?? ownStatusOf(note, children);
  const own = note.broken && isClosed(read) ? "todo" : read;
  if (counted === 0) {
    const delivered = isClosed(own);
    return {
      status: own,
      own,
      children,
      total: 1,
      done: Number(own === "done"),
      isLeaf: true,
      isTask: true,
      delivered,
    };
  }

  const allDone = finished === counted && !note.broken;
  const keepsOwn = blocksChildren(own) || isClaimed(note, own);
  // Whoever wrote `done` with no `own_status` had the node finished, whatever its boxes say.
  const isStoredDone = allDone && newOwn === undefined && note.status === "done" && note.ownStatus === undefined;
  const isComplete = !keepsOwn && !note.broken && childrenDelivered && (isStoredDone || !hasOwnWork(note, own));
  const status = keepsOwn ? own : allDone ? (isComplete ? "done" : own) : begun ? "in-progress" : "todo";
  const isTask = allDone && isCounted(status) && status !== "done";
  const delivered = isClosed(status) || isComplete;
  return { status, own, children, total: total + Number(isTask), done, isLeaf: false, isTask, delivered };
}
