import { listCovers } from "./globs";
import { binds, inheritedBy, type Inherited } from "./inheritance";
import type { Requirement } from "./plan/item";
import type { PlanNode } from "./plan/node";
import type { Plan } from "./plan/plan";

export interface FileRules {
  /** The nodes whose own `files` cover it. */
  readonly owners: PlanNode[];
  /** With those that an override replaces for this file. */
  readonly inherited: Inherited[];
}

/**
 * What reaches a source file: the requirements whose `files` cover it, those of the nodes that own it, and those of
 * the tasks `inHand`.
 */
export function rulesForFile(plan: Plan, file: string, currentTasks: readonly PlanNode[] = []): FileRules {
  const owners = plan.nodes.filter((node) => node.status !== "cancelled" && listCovers(node.note.files, file));
  // An override further down counts, even though an ancestor covers the file too.
  const ancestors = new Set([...owners, ...currentTasks].flatMap((node) => node.ancestors));
  const deepest = [...new Set([...currentTasks, ...owners])].filter((node) => !ancestors.has(node));
  const coversFile = ({ note }: Requirement): boolean => note.files.length === 0 || listCovers(note.files, file);
  const forFile = (node: PlanNode | undefined): Inherited[] =>
    inheritedBy(plan, node)
      .filter(({ requirement }) => requirement.note.status === "active" && coversFile(requirement))
      .map((each) => ({ ...each, replacedBy: each.replacedBy ?? each.exceptions.find(coversFile), exceptions: [] }));

  const found = new Map<Requirement, Inherited>();
  for (const each of (deepest.length > 0 ? deepest : [undefined]).flatMap(forFile)) {
    if (!found.has(each.requirement) || (found.get(each.requirement)!.replacedBy && binds(each)))
      found.set(each.requirement, each);
  }
  // A rule that names the file binds it from anywhere in the tree, and brings along what it replaces.
  const matchingByGlob = new Set(
    plan.requirements.filter((each) => each.note.files.length > 0 && coversFile(each) && !found.has(each)),
  );
  for (const each of [...new Set([...matchingByGlob].flatMap(({ targets }) => targets))].flatMap(forFile)) {
    const { requirement, replacedBy } = each;
    const isNeeded = found.has(requirement)
      ? replacedBy && matchingByGlob.has(replacedBy)
      : matchingByGlob.has(requirement);
    if (isNeeded) found.set(requirement, each);
  }
  return { owners, inherited: [...found.values()] };
}
