import { isClosed } from "../../domain/life-cycle/status-traits";
import type { PlanNode } from "../../domain/plan/node";
import { searchPredicate } from "../navigation/search";

/** The properties that can be filtered by, each with a function that gives a node's values. */
export const FACETS = {
  status: (node: PlanNode): readonly string[] => [node.status],
  release: (node: PlanNode): readonly string[] => [node.release?.ref ?? "none"],
  tag: (node: PlanNode): readonly string[] => node.note.tags,
  assignee: ({ note }: PlanNode): readonly string[] => (note.assignee ? [note.assignee] : []),
};
export type Facet = keyof typeof FACETS;

/** A node matches if, for every facet with chosen values, it has one of them. */
export type Filter = { readonly [facet in Facet]?: readonly string[] };

type Matcher = (node: PlanNode) => boolean;

export function chosenFacets(filter: Filter): Facet[] {
  return (Object.keys(FACETS) as Facet[]).filter((facet) => filter[facet]?.length);
}

/** Undefined for a filter that lets everything through. */
export function matcherFor({ query, filter = {} }: { query?: string; filter?: Filter }): Matcher | undefined {
  const isFound = searchPredicate(query);
  const facets = chosenFacets(filter);
  if (facets.length === 0) return isFound;
  return (node) =>
    facets.every((facet) => FACETS[facet](node).some((value) => filter[facet]?.includes(value))) &&
    (isFound?.(node) ?? true);
}

/** True for a finished node with no unshipped work below it. */
export function isShipped(node: PlanNode): boolean {
  if (!isClosed(node.status)) return false;
  if (node.rollUp.isLeaf) return node.release?.note.status === "shipped";
  return node.unsortedChildren.every((child) => child.status === "cancelled" || isShipped(child));
}
