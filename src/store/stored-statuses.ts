import type { PlanNode } from "../domain/plan/node";
import { isClaimed } from "../domain/roll-up";
import type { PropertyChanges } from "../notes/properties/patch";
import type { PlanChange } from "./plan-change";

/** A parent whose note says something other than its children do. */
export function isStale(node: PlanNode): boolean {
  return node.status !== node.note.status && !node.note.broken;
}

/** Writes the computed status into the nodes and their ancestors, for Bases and Dataview. */
export function storeStatuses(change: PlanChange, nodes: Iterable<PlanNode>): void {
  const seen = new Set<PlanNode>();
  for (const start of [...nodes]) {
    for (let node: PlanNode | undefined = start; node && !seen.has(node); node = node.parent) {
      seen.add(node);
      if (change.plan.at(node.path) !== node) continue;
      const { status } = node;
      // With the assignee of earlier work, a rolled-up `in-progress` would read as a claim.
      if (isStale(node)) change.set(node, { status, ...(status !== "done" && withoutClaim(node)) });
    }
  }
}

/** After a child was moved or deleted: a parent left with none is no longer in progress on its account. */
export function settleFormerParent(change: PlanChange, parent: PlanNode | undefined): void {
  if (!parent || change.plan.at(parent.path) !== parent || parent.unsortedChildren.length > 0) return;
  const { note } = parent;
  if (note.status === "in-progress" && !isClaimed(note) && !note.broken) change.set(parent, { status: "todo" });
}

/** Frees work that was started, so that anyone may take it next. An assignee whom a person chose stays. */
export function withoutClaim({ note }: PlanNode): PropertyChanges {
  return note.heldTo ? { assignee: undefined } : {};
}
