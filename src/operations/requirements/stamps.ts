import { bindingOn } from "../../domain/inheritance";
import type { Requirement } from "../../domain/plan/item";
import type { PlanNode } from "../../domain/plan/node";
import { Plan } from "../../domain/plan/plan";
import type { NoteChanges } from "../../domain/properties/tables";
import { listOrNothing } from "../../domain/properties/value-types";
import {
  allFlagsOn,
  canBeFlagged,
  flagsOn,
  flagsWhileOpen,
  isFinished,
  isShipped,
  stampsConfirming,
  upToDateRequirements,
} from "../../domain/recheck";
import { stampProperties } from "../../domain/requirement-stamps";
import { PlanChange } from "../../store/plan-change";

/**
 * The properties that hold a node's work to the requirements as they read now. It stays flagged against those that
 * have changed, unless they are `confirmed`: a flag goes only by a verdict.
 */
export function stampsUpToDate(plan: Plan, node: PlanNode, confirmed: readonly Requirement[] = []): NoteChanges {
  const flagged = new Set(allFlagsOn(plan, node).map(({ requirement }) => requirement));
  const held = bindingOn(plan, node)
    .map(({ requirement }) => requirement)
    .filter((requirement) => !flagged.has(requirement) || confirmed.includes(requirement));
  return { ...stampProperties(stampsConfirming(plan, node, held)), open_rechecks: undefined };
}

/** Adds `held_wording` to a note of release 0.1.0, before a change that would otherwise lose or miss a flag. */
export function upgradeStamps(change: PlanChange, node: PlanNode): void {
  const { plan } = change;
  if (node.note.heldWording !== undefined || node.note.broken || !canBeFlagged(node)) return;
  change.set(node, stampProperties(stampsConfirming(plan, node, upToDateRequirements(plan, node))));
}

/** The last step of every change: the work that it finished, by any route, keeps the flags that it had. */
export function keepFlagsOfFinished(change: PlanChange): void {
  // An undo puts notes back as they were.
  if (change.undoes) return;
  for (const [node, before] of change.tracker.observed(change.plan)) {
    const isKept = !before.isFinished && keepFlagsIfFinished(change, node);
    if (isKept && !before.requested.has("flags")) change.tracker.report("still-flagged", node);
  }
}

/** For a node that was open before this change. Returns whether it had flags to keep. */
export function keepFlagsIfFinished(change: PlanChange, node: PlanNode): boolean {
  if (!isFinished(node) || node.note.broken) return false;
  const open = flagsWhileOpen(change.plan, node).map(({ requirement }) => requirement.id);
  if (open.length > 0) change.set(node, { open_rechecks: open });
  return open.length > 0;
}

/** After a verdict, takes the flags that it settled out of `open_rechecks`. */
export function dropSettledFlags(change: PlanChange, node: PlanNode): void {
  if (!node.note.openRechecks) return;
  if (isShipped(node)) return freezeFlags(change, node);
  const open = allFlagsOn(change.plan, node).map(({ requirement }) => requirement.id);
  change.set(node, { open_rechecks: listOrNothing(open) });
}

/** For finished work that ships: it keeps the flags that it has, and gains no others. */
export function freezeFlags(change: PlanChange, node: PlanNode): void {
  if (node.note.broken) return;
  const open = flagsOn(change.plan, node).map(({ requirement }) => requirement.id);
  if (open.length === 0) return change.set(node, { held_wording: undefined, open_rechecks: undefined });
  upgradeStamps(change, node);
  change.set(node, { open_rechecks: open });
}
