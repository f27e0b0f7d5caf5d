import { rulesForFile } from "../file-requirements";
import { bindingOn, binds, requirementsInForce } from "../inheritance";
import type { Requirement } from "../plan/item";
import type { PlanNode } from "../plan/node";
import { memoizeByVersion, type Plan } from "../plan/plan";
import type { NoteKey } from "../properties/tables";

/** The properties that hold checks, or that excuse one. */
export const CHECK_KEYS: readonly NoteKey[] = ["forbid", "read_only", "verify", "prepare", "known_to_fail"];

export function hasFileChecks({ note }: Requirement): boolean {
  return note.forbid.length > 0 || (note.readOnly && note.files.length > 0);
}

export function hasChecks(requirement: Requirement): boolean {
  return hasFileChecks(requirement) || requirement.note.verify.length > 0;
}

/** Cheap, so that a plan without checks pays nothing for them. */
export const hasRuleChecks = memoizeByVersion((plan) => plan.requirements.some(hasChecks), "nonNodeVersion");

/** The requirements in force that have a check. */
export const checkedRulesOf = memoizeByVersion((plan): readonly Requirement[] =>
  hasRuleChecks(plan) ? requirementsInForce(plan).filter(hasChecks) : [],
);

/** The requirements with a check that a node inherits. With no node, those of the whole project. */
export function checkedRulesOn(plan: Plan, node: PlanNode | undefined): Requirement[] {
  const binding = hasRuleChecks(plan) ? bindingOn(plan, node) : [];
  return binding.map(({ requirement }) => requirement).filter(hasChecks);
}

/** The requirements with a check that bind a file. */
export function checkedRulesForFile(plan: Plan, file: string, currentTasks: readonly PlanNode[] = []): Requirement[] {
  const inherited = hasRuleChecks(plan) ? rulesForFile(plan, file, currentTasks).inherited : [];
  return inherited.filter((each) => hasChecks(each.requirement) && binds(each)).map(({ requirement }) => requirement);
}

/** The requirements with `forbid` or `read_only` that bind a file. */
export function fileChecksFor(plan: Plan, file: string, currentTasks: readonly PlanNode[] = []): Requirement[] {
  return checkedRulesForFile(plan, file, currentTasks).filter(hasFileChecks);
}
