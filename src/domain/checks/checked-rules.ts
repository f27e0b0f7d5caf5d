import { rulesForFile } from "../file-requirements";
import { binds, inheritedBy, requirementsInForce, type Inherited } from "../inheritance";
import type { Requirement } from "../plan/item";
import type { PlanNode } from "../plan/node";
import { memoizeByVersion, type Plan } from "../plan/plan";
import type { NoteKey } from "../properties/tables";
import { unreadableChecks } from "./check-faults";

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
  return hasRuleChecks(plan) ? checkedAmong(inheritedBy(plan, node)) : [];
}

const checkedRulesByList = memoizeByVersion(() => new Map<readonly Inherited[], readonly Requirement[]>());

/** The requirements with a check that bind a file. Files under the same rules get the same list. */
export function checkedRulesForFile(
  plan: Plan,
  file: string,
  currentTasks: readonly PlanNode[] = [],
): readonly Requirement[] {
  if (!hasRuleChecks(plan)) return [];
  const { inherited } = rulesForFile(plan, file, currentTasks);
  const cache = checkedRulesByList(plan);
  if (!cache.has(inherited)) cache.set(inherited, checkedAmong(inherited));
  return cache.get(inherited)!;
}

function checkedAmong(inherited: readonly Inherited[]): Requirement[] {
  return inherited.filter((each) => hasChecks(each.requirement) && binds(each)).map(({ requirement }) => requirement);
}

/** The requirements with `forbid` or `read_only` that bind a file. */
export function fileChecksFor(plan: Plan, file: string, currentTasks: readonly PlanNode[] = []): Requirement[] {
  return checkedRulesForFile(plan, file, currentTasks).filter(hasFileChecks);
}

/** A rule with `files` applies only if one of them changed, or if nobody can tell. */
export function rulesForChanges(
  plan: Plan,
  node: PlanNode | undefined,
  changes: { files: readonly { path: string }[] } | undefined,
): Requirement[] {
  const inherited = checkedRulesOn(plan, node);
  const hasFiles = ({ note }: Requirement): boolean => note.files.length > 0;
  if (!changes) return [...new Set([...inherited, ...checkedRulesOf(plan).filter(hasFiles)])];
  const rules = new Set(inherited.filter((rule) => !hasFiles(rule)));
  const lists = new Set(changes.files.map(({ path }) => checkedRulesForFile(plan, path, node && [node])));
  for (const list of lists) for (const rule of list) rules.add(rule);
  return [...rules];
}

/** Whether finishing the node may involve a check. Which rules apply depends on the files that it changed. */
export function facesChecks(plan: Plan, node: PlanNode): boolean {
  const hasCommands = plan.project.note.verify.length > 0 || node.note.verify.length > 0;
  return hasCommands || checkedRulesOf(plan).length > 0 || unreadableChecks(plan, node).length > 0;
}
