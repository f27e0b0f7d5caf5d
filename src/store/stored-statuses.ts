import { ownStatusOf } from "../domain/life-cycle/own-status";
import { groupBy } from "../domain/multimap";
import type { PlanNode } from "../domain/plan/node";
import type { NoteChanges } from "../domain/properties/tables";
import { rollUp, type RollUp } from "../domain/roll-up";
import type { Status } from "../domain/vocabulary";
import { PlanChange } from "./plan-change";

type StoredStatus = { status: Status; own_status: Status | undefined };

/** `own_status` is stored only if the own status can't be derived from `status` and the children. */
export function toStore({ note }: PlanNode, { status, own, children }: RollUp): StoredStatus {
  const isPlain = own === status && ownStatusOf({ ...note, status, ownStatus: undefined }, children) === own;
  return { status, own_status: isPlain ? undefined : own };
}

/** Whether the stored status differs from the one computed from the node's children. */
export function isStale(node: PlanNode): boolean {
  const { note, status, rollUp } = node;
  const hasLeftover = note.ownStatus !== undefined && toStore(node, rollUp).own_status !== note.ownStatus;
  return !note.broken && (status !== note.status || hasLeftover);
}

/** Only the life cycle may call this. `more` are other properties that change with it. */
export function setOwnStatus(change: PlanChange, node: PlanNode, own: Status, more?: NoteChanges): void {
  change.tracker.observe(node).own = own;
  change.set(node, { ...toStore(node, rollUp(node, own)), ...more });
}

/** Writes a node's computed status, and keeps its own as it was before its children changed. */
export function storeStatus(change: PlanChange, node: PlanNode): void {
  const { own } = change.tracker.observe(node);
  if (!node.note.broken && (own !== node.rollUp.own || isStale(node))) setOwnStatus(change, node, own);
}

/** Writes the computed status into the nodes and their ancestors, for Bases and Dataview. */
export function storeStatuses(change: PlanChange, nodes: Iterable<PlanNode>): void {
  const all = new Set(nodes);
  for (const { parent } of all) if (parent) all.add(parent);
  const present = [...all].filter((node) => change.plan.at(node.path) === node);
  // Children first, since a parent's status is made from theirs.
  const byDepth = [...groupBy(present, ({ depth }) => depth)].sort(([a], [b]) => b - a);
  for (const [, level] of byDepth) for (const node of level) storeStatus(change, node);
}
