import { GlobIndex } from "./glob-index";
import { binds, inheritedBy, nearestScope, type Inherited } from "./inheritance";
import type { Requirement } from "./plan/item";
import type { PlanNode } from "./plan/node";
import { memoizeByVersion, type Plan } from "./plan/plan";

export interface FileRules {
  /** The nodes whose own `files` cover it. */
  readonly owners: PlanNode[];
  /** With those that an override replaces for this file. Files under the same rules get the same list. */
  readonly inherited: readonly Inherited[];
}

const nodesByFile = memoizeByVersion((plan) => new GlobIndex(plan.nodes, ({ note }) => note.files));
const requirementsByFile = memoizeByVersion(
  (plan) => new GlobIndex(plan.requirements, ({ note }) => note.files),
  "nonNodeVersion",
);
const inheritedByKey = memoizeByVersion(() => new Map<string, readonly Inherited[]>());

/**
 * The requirements that apply to a source file: those whose `files` cover it, those of the nodes that own
 * it, and those of the `currentTasks`.
 */
export function rulesForFile(plan: Plan, file: string, currentTasks: readonly PlanNode[] = []): FileRules {
  const owners = nodesByFile(plan)
    .covering(file)
    .filter((node) => node.status !== "cancelled");
  // An override further down counts, even though an ancestor covers the file too.
  const ancestors = new Set([...owners, ...currentTasks].flatMap((node) => node.ancestors));
  const deepest = [...currentTasks, ...owners].filter((node) => !ancestors.has(node));
  const scopes = deepest.length > 0 ? [...new Set(deepest.map(nearestScope))] : [undefined];
  const naming = requirementsByFile(plan).covering(file);

  const cache = inheritedByKey(plan);
  const key = [...scopes, ...naming].map((item) => item?.path).join("\n");
  if (!cache.has(key)) cache.set(key, inheritedForFile(plan, scopes, new Set(naming)));
  return { owners, inherited: cache.get(key)! };
}

/** `naming` are the requirements whose `files` cover the file. */
function inheritedForFile(
  plan: Plan,
  scopes: readonly (PlanNode | undefined)[],
  naming: ReadonlySet<Requirement>,
): Inherited[] {
  const coversFile = (requirement: Requirement): boolean =>
    requirement.note.files.length === 0 || naming.has(requirement);
  const forFile = (node: PlanNode | undefined): Inherited[] =>
    inheritedBy(plan, node)
      .filter(({ requirement }) => requirement.note.status === "active" && coversFile(requirement))
      .map((each) => ({ ...each, replacedBy: each.replacedBy ?? each.exceptions.find(coversFile), exceptions: [] }));

  const found = new Map<Requirement, Inherited>();
  for (const each of scopes.flatMap(forFile)) {
    if (!found.has(each.requirement) || (found.get(each.requirement)!.replacedBy && binds(each)))
      found.set(each.requirement, each);
  }
  // A rule that names the file binds it from anywhere in the tree, and brings along what it replaces.
  const fromElsewhere = new Set([...naming].filter((each) => !found.has(each)));
  for (const each of [...new Set([...fromElsewhere].flatMap(({ targets }) => targets))].flatMap(forFile)) {
    const { requirement, replacedBy } = each;
    const isNews = found.has(requirement)
      ? replacedBy && fromElsewhere.has(replacedBy)
      : fromElsewhere.has(requirement);
    if (isNews) found.set(requirement, each);
  }
  return [...found.values()];
}
