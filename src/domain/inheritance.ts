import { REQUIREMENT, type Requirement } from "./plan/item";
import type { PlanNode } from "./plan/node";
import { byPath } from "./plan/order";
import type { Plan } from "./plan/plan";
import { topmost } from "./topmost";

/** A requirement as it reaches one place in the tree. */
export interface Inherited {
  readonly requirement: Requirement;
  /** The node that it hangs on; none for the whole project. */
  readonly from: PlanNode | undefined;
  /** The active requirement that replaces it here. */
  readonly replacedBy: Requirement | undefined;
}

/** Every requirement on a node, its ancestors and the project, nearest first and whatever its status. */
export function inheritedBy(plan: Plan, node: PlanNode | undefined): Inherited[] {
  if (plan.requirements.length === 0) return [];
  const sources = new Map<Requirement, PlanNode | undefined>();
  for (let from = node; from; from = from.parent) {
    for (const requirement of from.attached.filter(REQUIREMENT.has).sort(byPath)) {
      if (!sources.has(requirement)) sources.set(requirement, from);
    }
  }
  for (const requirement of plan.requirements) {
    if (requirement.projectWide && !sources.has(requirement)) sources.set(requirement, undefined);
  }

  const replacements = new Map<Requirement, Requirement>();
  for (const requirement of sources.keys()) {
    if (requirement.supersedes.length === 0 || requirement.note.status !== "active") continue;
    const chain = chainBehind(requirement);
    // In a circle nobody is the newer one, so all of them go on binding.
    if (chain.has(requirement)) continue;
    for (const older of chain) if (!replacements.has(older)) replacements.set(older, requirement);
  }
  return [...sources].map(([requirement, from]) => ({ requirement, from, replacedBy: replacements.get(requirement) }));
}

export function binds({ requirement, replacedBy }: Inherited): boolean {
  return requirement.note.status === "active" && !replacedBy;
}

export function bindingOn(plan: Plan, node: PlanNode | undefined): Inherited[] {
  return inheritedBy(plan, node).filter(binds);
}

/** What a requirement supersedes, and what those superseded in turn. */
export function chainBehind(requirement: Requirement): Set<Requirement> {
  const chain = new Set(requirement.supersedes);
  for (const older of chain) for (const oldest of older.supersedes) chain.add(oldest);
  return chain;
}

/** Calls `visit` for each node at or below `roots`, in tree order, with what binds it. */
export function eachBinding(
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
export function reachOf(plan: Plan, requirement: Requirement): PlanNode[] {
  const reached: PlanNode[] = [];
  const verdicts = new Map<readonly Inherited[], boolean>();
  const { projectWide, targets } = requirement;
  eachBinding(plan, projectWide ? plan.roots : topmost(targets), (node, binding) => {
    const list = binding();
    const isBound = verdicts.get(list) ?? list.some((each) => each.requirement === requirement);
    verdicts.set(list, isBound);
    if (isBound) reached.push(node);
  });
  return reached;
}

/** Active requirements that still bind somewhere: the standing decisions. */
export function standingRequirements(plan: Plan): Requirement[] {
  const challenged = new Set(plan.requirements.flatMap((requirement) => requirement.supersedes));
  const bindsAt = (requirement: Requirement, node: PlanNode | undefined): boolean =>
    bindingOn(plan, node).some((each) => each.requirement === requirement);
  return plan.requirements.filter((requirement) => {
    const scopes = requirement.projectWide ? [undefined] : requirement.targets;
    if (requirement.note.status !== "active") return false;
    return scopes.some((node) => !challenged.has(requirement) || bindsAt(requirement, node));
  });
}
