import { Multimap } from "./multimap";
import { overridesAmong, supersededChain, type Overrides } from "./overrides";
import { REQUIREMENT, type Requirement } from "./plan/item";
import { topmost, type PlanNode } from "./plan/node";
import { byPath } from "./plan/order";
import { memoizeByVersion, type Plan } from "./plan/plan";

/** A requirement as one node inherits it. */
export interface Inherited {
  readonly requirement: Requirement;
  /** The node that it is attached to; none for the whole project. */
  readonly from: PlanNode | undefined;
  /** The active requirement that replaces it here. */
  readonly replacedBy: Requirement | undefined;
  /** The overrides that replace it here for their own `files`. It goes on binding the others. */
  readonly exceptions: readonly Requirement[];
}

interface Inheritance {
  readonly inherited: ReadonlyMap<Requirement, Inherited>;
  readonly conflicts: Overrides["conflicts"];
}

const inheritanceCache = memoizeByVersion(() => new Map<PlanNode | undefined, Inheritance>());

/** The nearest node, from this one up, that has a requirement attached. What it inherits, this one does too. */
export function nearestScope(node: PlanNode | undefined): PlanNode | undefined {
  return !node || node.attached.some(REQUIREMENT.has) ? node : nearestScope(node.parent);
}

function inheritanceOf(plan: Plan, below: PlanNode | undefined): Inheritance {
  const node = nearestScope(below);
  const known = inheritanceCache(plan).get(node);
  if (known) return known;
  const sources = new Map<Requirement, PlanNode | undefined>();
  for (let from = node; from; from = from.parent) {
    for (const requirement of from.attached.filter(REQUIREMENT.has).sort(byPath)) {
      if (!sources.has(requirement)) sources.set(requirement, from);
    }
  }
  for (const requirement of plan.requirements) {
    if (requirement.projectWide && !sources.has(requirement)) sources.set(requirement, undefined);
  }
  const { replacedBy, exceptions, conflicts } = overridesAmong(plan, sources);
  const inherited = new Map<Requirement, Inherited>();
  for (const [requirement, from] of sources) {
    inherited.set(requirement, {
      requirement,
      from,
      replacedBy: replacedBy.get(requirement),
      exceptions: exceptions.get(requirement),
    });
  }
  inheritanceCache(plan).set(node, { inherited, conflicts });
  return { inherited, conflicts };
}

/** Every requirement on a node, its ancestors and the project, nearest first and whatever its status. */
export function inheritedBy(plan: Plan, node: PlanNode | undefined): Inherited[] {
  return plan.requirements.length === 0 ? [] : [...inheritanceOf(plan, node).inherited.values()];
}

/** How a node inherits one requirement, if it does. */
export function inheritedAt(plan: Plan, node: PlanNode | undefined, requirement: Requirement): Inherited | undefined {
  return inheritanceOf(plan, node).inherited.get(requirement);
}

export function scopesOf({ projectWide, targets }: Requirement): readonly (PlanNode | undefined)[] {
  return projectWide ? [undefined] : targets;
}

/** A requirement on the nodes that it is attached to. It counts as replaced only if it is replaced on all of them. */
export function inheritedOnOwnScope(plan: Plan, requirement: Requirement): Inherited {
  const each = scopesOf(requirement).flatMap((node) => inheritedAt(plan, node, requirement) ?? []);
  const inForce = each.find(({ replacedBy }) => !replacedBy) ?? each[0];
  return { requirement, from: undefined, replacedBy: inForce?.replacedBy, exceptions: inForce?.exceptions ?? [] };
}

/** For each requirement that still binds somewhere, the overrides that replace it elsewhere, or for some files. */
export const overridersAnywhere = memoizeByVersion((plan): Multimap<Requirement, Requirement> => {
  const found = new Multimap<Requirement, Requirement>();
  const inForce = new Set(requirementsInForce(plan));
  for (const newer of inForce) {
    const older = newer.supersedes.length > 0 ? supersededChain(newer) : [];
    for (const each of older) if (inForce.has(each) && each !== newer) found.add(each, newer);
  }
  return found;
});

/** The overrides that contradict this one, since they replace the same rule on the same scope. */
export function conflictingOverridesOf(plan: Plan, requirement: Requirement): Requirement[] {
  const pairs = scopesOf(requirement).flatMap((node) => inheritanceOf(plan, node).conflicts);
  return [...new Set(pairs.filter((pair) => pair.includes(requirement)).flat())].filter((each) => each !== requirement);
}

export function binds({ requirement, replacedBy }: Inherited): boolean {
  return requirement.note.status === "active" && !replacedBy;
}

export function bindingOn(plan: Plan, node: PlanNode | undefined): Inherited[] {
  return inheritedBy(plan, node).filter(binds);
}

/** Calls `visit` for each node at or below `roots`, in tree order, with what binds it. */
export function forEachBinding(
  plan: Plan,
  roots: readonly PlanNode[],
  visit: (node: PlanNode, binding: () => readonly Inherited[]) => void,
): void {
  const walk = (node: PlanNode, above: (() => readonly Inherited[]) | undefined): void => {
    let own: readonly Inherited[] | undefined;
    const binding = above && !node.attached.some(REQUIREMENT.has) ? above : () => (own ??= bindingOn(plan, node));
    visit(node, binding);
    for (const child of node.children) walk(child, binding);
  };
  let projectWide: readonly Inherited[] | undefined;
  const ofProject = (): readonly Inherited[] => (projectWide ??= bindingOn(plan, undefined));
  for (const root of roots) walk(root, root.parent ? undefined : ofProject);
}

/** The nodes that a requirement binds, in tree order. */
export function nodesBoundBy(plan: Plan, requirement: Requirement): PlanNode[] {
  const reached: PlanNode[] = [];
  const isBoundByList = new Map<readonly Inherited[], boolean>();
  const { projectWide, targets } = requirement;
  forEachBinding(plan, projectWide ? plan.roots : topmost(targets), (node, binding) => {
    const list = binding();
    const isBound = isBoundByList.get(list) ?? list.some((each) => each.requirement === requirement);
    isBoundByList.set(list, isBound);
    if (isBound) reached.push(node);
  });
  return reached;
}

/** Active requirements that still bind somewhere: the standing decisions. */
export function requirementsInForce(plan: Plan): Requirement[] {
  const superseded = new Set(plan.requirements.flatMap((requirement) => requirement.supersedes));
  return plan.requirements.filter((requirement) => {
    if (requirement.note.status !== "active" || scopesOf(requirement).length === 0) return false;
    const mayBeReplaced = superseded.has(requirement) || requirement.supersedes.length > 0;
    return !mayBeReplaced || !inheritedOnOwnScope(plan, requirement).replacedBy;
  });
}
