import { inheritedAt, inheritedBy, inheritedOnOwnScope, type Inherited } from "../../domain/inheritance";
import { groupBy } from "../../domain/multimap";
import { REQUIREMENT, type Requirement } from "../../domain/plan/item";
import type { PlanNode } from "../../domain/plan/node";
import { byPath } from "../../domain/plan/order";
import type { Plan } from "../../domain/plan/plan";

/** One requirement at one of the places that it hangs on. */
export interface RuleEntry extends Inherited {
  readonly key: string;
}

/** Heads the requirements of one place. */
export interface PlaceEntry {
  readonly key: string;
  readonly requirement?: undefined;
  readonly place: PlanNode | "project" | "nowhere";
}

export type Entry = RuleEntry | PlaceEntry;

/** What reaches `node`, nearest first; or with no node all requirements, from the top of the tree down. */
export function entriesFor(plan: Plan, node: PlanNode | undefined, passes: (each: Requirement) => boolean): Entry[] {
  const listed = (node ? inheritedBy(plan, node) : everywhere(plan)).filter(({ requirement }) => passes(requirement));
  const placeOf = ({ from, requirement }: Inherited): PlaceEntry["place"] =>
    from ?? (requirement.projectWide ? "project" : "nowhere");
  return [...groupBy(listed, placeOf)].flatMap(([place, rules]) => {
    const key = typeof place === "string" ? place : place.ref;
    return [{ key, place }, ...rules.map((rule) => ({ ...rule, key: `${key} ${rule.requirement.ref}` }))];
  });
}

function everywhere(plan: Plan): Inherited[] {
  const hungOn = (from: PlanNode | undefined, requirements: readonly Requirement[]): Inherited[] =>
    requirements.map((requirement) => inheritedAt(plan, from, requirement) ?? inheritedOnOwnScope(plan, requirement));
  const loose = plan.requirements.filter(({ targets }) => targets.length === 0);
  const holders = plan.nodes.filter(({ attached }) => attached.length > 0);
  return [...hungOn(undefined, loose), ...holders.flatMap((node) => hungOn(node, ownRequirements(node)))];
}

export function ownRequirements(node: PlanNode): Requirement[] {
  return node.attached.filter(REQUIREMENT.has).sort(byPath);
}
