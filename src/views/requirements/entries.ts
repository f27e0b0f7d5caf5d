import { inheritedAt, inheritedBy, inheritedOnOwnScope, type Inherited } from "../../domain/inheritance";
import { groupBy } from "../../domain/multimap";
import { REQUIREMENT, type Requirement } from "../../domain/plan/item";
import type { PlanNode } from "../../domain/plan/node";
import { byPath } from "../../domain/plan/order";
import type { Plan } from "../../domain/plan/plan";

/** A requirement, listed under one of the nodes that it is attached to. */
export interface RequirementEntry extends Inherited {
  readonly key: string;
}

/** The heading above the requirements of one node, of the project, or of broken links ("nowhere"). */
export interface HeadingEntry {
  readonly key: string;
  readonly requirement?: undefined;
  readonly place: PlanNode | "project" | "nowhere";
}

export type Entry = RequirementEntry | HeadingEntry;

/** The requirements that apply to `node`, nearest first. Without a node, all requirements in tree order. */
export function entriesFor(
  plan: Plan,
  node: PlanNode | undefined,
  passesFilter: (each: Requirement) => boolean,
): Entry[] {
  const listed = (node ? inheritedBy(plan, node) : allPlacements(plan)).filter(({ requirement }) =>
    passesFilter(requirement),
  );
  const placeOf = ({ from, requirement }: Inherited): HeadingEntry["place"] =>
    from ?? (requirement.projectWide ? "project" : "nowhere");
  return [...groupBy(listed, placeOf)].flatMap(([place, requirementEntries]) => {
    const key = typeof place === "string" ? place : place.ref;
    return [
      { key, place },
      ...requirementEntries.map((entry) => ({ ...entry, key: `${key} ${entry.requirement.ref}` })),
    ];
  });
}

function allPlacements(plan: Plan): Inherited[] {
  const placedOn = (from: PlanNode | undefined, requirements: readonly Requirement[]): Inherited[] =>
    requirements.map((requirement) => inheritedAt(plan, from, requirement) ?? inheritedOnOwnScope(plan, requirement));
  const withoutTargets = plan.requirements.filter(({ targets }) => targets.length === 0);
  const nodesWithAttachments = plan.nodes.filter(({ attached }) => attached.length > 0);
  return [
    ...placedOn(undefined, withoutTargets),
    ...nodesWithAttachments.flatMap((node) => placedOn(node, ownRequirements(node))),
  ];
}

export function ownRequirements(node: PlanNode): Requirement[] {
  return node.attached.filter(REQUIREMENT.has).sort(byPath);
}
