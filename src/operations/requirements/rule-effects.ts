import { inheritedAt, inheritedBy, scopesOf } from "../../domain/inheritance";
import type { Requirement } from "../../domain/plan/item";
import type { PlanNode } from "../../domain/plan/node";
import { flaggedWork, type Flag } from "../../domain/recheck";
import { overridersOf } from "../../domain/requirement-stamps";
import { PlanChange } from "../../store/plan-change";
import { upgradeStamps } from "./stamps";

/**
 * Makes an edit to some requirements, and reports what that does to the others and to the work: the rules that bind
 * again, and the flags that come from those or go.
 */
export function withRuleEffects(change: PlanChange, edited: readonly Requirement[], edit: () => void): void {
  if (edited.length === 0) return edit();
  const { plan, tracker } = change;
  const replaced = edited.flatMap((override) =>
    scopesOf(override).flatMap((scope) =>
      inheritedBy(plan, scope)
        .filter((each) => overridersOf(each).includes(override) && each.requirement.note.status === "active")
        .map(({ requirement }) => ({ requirement, scope })),
    ),
  );
  // Only `held_wording` can tell later that work was built on an override.
  const isHeldTo = ({ note }: PlanNode): boolean =>
    edited.some(({ id }) => note.heldTo?.some((each) => each.startsWith(`${id}@`)));
  if (replaced.length > 0) for (const node of plan.nodes.filter(isHeldTo)) upgradeStamps(change, node);
  const before = flaggedWork(plan);

  edit();
  const revived = replaced.filter(({ requirement, scope }) => {
    const now = inheritedAt(change.plan, scope, requirement);
    return now && overridersOf(now).length === 0;
  });
  for (const requirement of new Set(revived.map((each) => each.requirement))) tracker.report("revived", requirement);
  reportFlagChanges(change, before, edited);
}

/** The flags that the `edited` requirements raise are left out, since the reply is about those. */
export function reportFlagChanges(
  { plan, tracker }: PlanChange,
  before: ReturnType<typeof flaggedWork>,
  edited: readonly Requirement[] = [],
): void {
  const after = flaggedWork(plan);
  for (const node of before.keys())
    if (!after.has(node) && plan.at(node.path) === node) tracker.report("unflagged", node);
  for (const [node, flags] of after) {
    const isNew = ({ requirement }: Flag): boolean =>
      !edited.includes(requirement) && !before.get(node)?.some((flag) => flag.requirement === requirement);
    if (flags.some(isNew)) tracker.report("flagged", node);
  }
}
