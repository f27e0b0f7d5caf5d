import type { PlanNode } from "../../domain/plan/node";
import { isNamedBy, termsIn } from "../../domain/text-search";
import { isClosed } from "../../domain/vocabulary";

/** What a node has for each thing that can be filtered by. */
export const FACETS = {
  status: (node: PlanNode): readonly string[] => [node.status],
  release: (node: PlanNode): readonly string[] => [node.release?.ref ?? "none"],
  tag: (node: PlanNode): readonly string[] => node.note.tags,
  assignee: ({ note }: PlanNode): readonly string[] => (note.assignee ? [note.assignee] : []),
};
export type Facet = keyof typeof FACETS;

/** A node has to have one of the values of each facet. */
export type Filter = { readonly query?: string } & { readonly [facet in Facet]?: readonly string[] };

export function chosenFacets(filter: Filter): Facet[] {
  return (Object.keys(FACETS) as Facet[]).filter((facet) => filter[facet]?.length);
}

/** Undefined for a filter that lets everything through. */
export function matcherFor(filter: Filter): ((node: PlanNode) => boolean) | undefined {
  const terms = termsIn(filter.query ?? "");
  const facets = chosenFacets(filter);
  if (terms.length + facets.length === 0) return undefined;
  return (node) =>
    facets.every((facet) => FACETS[facet](node).some((value) => filter[facet]?.includes(value))) &&
    (terms.length === 0 || isNamedBy(node.note, terms));
}

/** Finished, with nothing below it that has yet to ship. */
export function isShipped(node: PlanNode): boolean {
  if (!isClosed(node.status)) return false;
  if (node.rollUp.isLeaf) return node.release?.note.status === "shipped";
  return node.unsortedChildren.every((child) => child.status === "cancelled" || isShipped(child));
}
