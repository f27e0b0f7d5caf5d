import { binds, inheritedBy, inheritedOnOwnScope, nearestScope, type Inherited } from "../inheritance";
import { Multimap } from "../multimap";
import type { NodeNote } from "../note";
import type { Named } from "../phrase";
import { NODE, type Item, type Project, type Requirement } from "../plan/item";
import type { PlanNode } from "../plan/node";
import type { Plan } from "../plan/plan";
import type { NoteChanges } from "../properties/tables";
import { checksOf, keyOf, type Check } from "./check";
import { checkedRulesOf, hasChecks } from "./checked-rules";
import type { CheckSettings } from "./setting-changes";

/** One check, as it binds the work at one place in the tree. */
export interface BoundCheck {
  readonly check: Check;
  /** The project, node or requirement that has it. */
  readonly holder: Named;
  /** Empty for every file. */
  readonly files: readonly string[];
  /** Files for which an override replaces its rule, as one list of globs for each override. */
  readonly exceptions: readonly (readonly string[])[];
}

/** By `keyOf` the check. */
export type BoundChecks = Multimap<string, BoundCheck>;

export interface NodeCoverage extends Named {
  readonly note: NodeNote;
  readonly parent: string | undefined;
  readonly isOpen: boolean;
  /** The files that it brings under the rules that bind it. */
  readonly files: readonly string[];
  /** Nodes under the same requirements share this object, so they are compared once. */
  readonly checks: BoundChecks;
}

/** Which checks bind what. It is a copy, so it still shows how things were after the plan has changed. */
export interface Coverage {
  readonly project: Named;
  readonly knownToFail: readonly string[];
  /** Of the project and the requirements. */
  readonly settings: readonly CheckSettings[];
  /** What binds work that is under no node. */
  readonly root: BoundChecks;
  /** By id. */
  readonly nodes: ReadonlyMap<string, NodeCoverage>;
}

const nameOf = ({ id, title }: Item): Named => ({ id, title });

export function hasAnyCheck(plan: Plan): boolean {
  const hasCommands = ({ note }: PlanNode | Project): boolean => note.verify.length > 0;
  return checkedRulesOf(plan).length > 0 || hasCommands(plan.project) || plan.nodes.some(hasCommands);
}

export function coverageOf(plan: Plan): Coverage {
  const { project, nodes } = plan;
  const rules = checkedRulesOf(plan);
  const ofProject = project.note.verify.map((text): BoundCheck => {
    return { check: { kind: "verify", text }, holder: nameOf(project), files: [], exceptions: [] };
  });
  // A rule with `files` checks them in every task, not only below its own nodes. Only an override ends that.
  const everywhere = rules.filter(({ note }) => note.files.length > 0).map((each) => inheritedOnOwnScope(plan, each));

  const byScope = new Map<PlanNode | undefined, BoundChecks>();
  const checksAt = (scope: PlanNode | undefined): BoundChecks => {
    if (byScope.has(scope)) return byScope.get(scope)!;
    const inherited = new Map([...everywhere, ...inheritedBy(plan, scope)].map((each) => [each.requirement, each]));
    const checks: BoundChecks = new Multimap();
    for (const bound of [...ofProject, ...[...inherited.values()].flatMap(boundChecksOf)])
      checks.add(keyOf(bound.check), bound);
    return byScope.set(scope, checks).get(scope)!;
  };
  const coverageOfNode = (node: PlanNode): NodeCoverage => ({
    id: node.id,
    title: node.title,
    note: node.note,
    parent: node.parent?.id,
    isOpen: node.status !== "done" && node.status !== "cancelled",
    files: node.status === "cancelled" ? [] : node.note.files,
    checks: checksAt(nearestScope(node)),
  });
  return {
    project: nameOf(project),
    knownToFail: project.note.knownToFail,
    settings: [settingsOfProject(project), ...plan.requirements.map(settingsOfRule)],
    root: checksAt(undefined),
    nodes: new Map(nodes.map((node) => [node.id, coverageOfNode(node)])),
  };
}

function settingsOfProject(project: Project): CheckSettings {
  const { verify, knownToFail } = project.note;
  return { ...nameOf(project), values: { verify, known_to_fail: knownToFail } };
}

function settingsOfRule(rule: Requirement): CheckSettings {
  const { status, files, forbid, readOnly, verify } = rule.note;
  const links = { applies_to: rule.targets.map(nameOf), supersedes: rule.supersedes.map(nameOf) };
  return { ...nameOf(rule), values: { status: [status], ...links, files, forbid, read_only: readOnly, verify } };
}

function boundChecksOf(inherited: Inherited): BoundCheck[] {
  const { requirement, exceptions } = inherited;
  if (!binds(inherited) || !hasChecks(requirement)) return [];
  return checksOf(requirement.note).map((check) => ({
    check,
    holder: nameOf(requirement),
    files: requirement.note.files,
    exceptions: exceptions
      .filter(({ note }) => !checksOf(note).some((each) => keyOf(each) === keyOf(check)))
      .map(({ note }) => note.files),
  }));
}

/** Whether setting these properties could change the coverage. Starting, logging and completing a task never do. */
export function mayWeakenChecks(item: Item, changes: NoteChanges): boolean {
  if (!NODE.has(item)) return item.note.type === "requirement" || item.note.type === "project";
  return changes.status === "cancelled" || ["parent", "files", "verify"].some((key) => key in changes);
}
