import type { PlanNode } from "./plan/node";

/** The nodes that lie within none of the others. */
export function topmost(nodes: readonly PlanNode[]): PlanNode[] {
  const all = new Set(nodes);
  return nodes.filter((node) => !node.ancestors.some((above) => all.has(above)));
}
