import { covers } from "./globs";
import { binds, inheritedBy, type Inherited } from "./inheritance";
import type { Requirement } from "./plan/item";
import type { PlanNode } from "./plan/node";
import type { Plan } from "./plan/plan";

export interface FileRules {
  /** The nodes whose own `files` cover it. */
  readonly owners: PlanNode[];
  readonly binding: Inherited[];
}

/** What binds a source file: requirements whose `files` cover it, and those of the nodes that own it. */
export function rulesForFile(plan: Plan, file: string): FileRules {
  const matches = (globs: readonly string[]): boolean => globs.some((glob) => covers(glob, file));
  const owners = plan.nodes.filter((node) => node.status !== "cancelled" && matches(node.note.files));
  // An override further down counts, even though an ancestor covers the file too.
  const ancestors = new Set(owners.flatMap((owner) => owner.ancestors));
  const deepest = owners.filter((owner) => !ancestors.has(owner));
  const namers = plan.requirements.filter(({ note }) => matches(note.files));

  const binding = new Map<Requirement, Inherited>();
  const replaced = new Set<Requirement>();
  const take = (inherited: Inherited): void => {
    const { requirement, replacedBy } = inherited;
    const concerns = ({ note }: Requirement): boolean => note.files.length === 0 || matches(note.files);
    if (!concerns(requirement)) return;
    // A replacement that is only for other files leaves the older rule in force for this one.
    const here = replacedBy && !concerns(replacedBy) ? { ...inherited, replacedBy: undefined } : inherited;
    if (!binds(here)) replaced.add(requirement);
    else if (!binding.has(requirement)) binding.set(requirement, here);
  };
  for (const scope of deepest.length > 0 ? deepest : [undefined]) inheritedBy(plan, scope).forEach(take);
  for (const requirement of namers.filter((each) => !replaced.has(each))) {
    for (const scope of requirement.targets)
      inheritedBy(plan, scope)
        .filter((each) => each.requirement === requirement)
        .forEach(take);
  }
  return { owners, binding: [...binding.values()] };
}
