import type { PlanNode } from "../../domain/plan/node";

export interface Matches {
  readonly found: ReadonlySet<PlanNode>;
  /** Those and their ancestors: what a tree shows of them. */
  readonly onTheWay: ReadonlySet<PlanNode>;
}

/** Searches `top` and all below, except within what is hidden. */
export function matchesIn(
  top: readonly PlanNode[],
  matches: (node: PlanNode) => boolean,
  isHidden?: (node: PlanNode) => boolean,
): Matches {
  const [found, onTheWay] = [new Set<PlanNode>(), new Set<PlanNode>()];
  const search = (node: PlanNode): void => {
    if (isHidden?.(node)) return;
    if (matches(node)) {
      found.add(node);
      for (let up: PlanNode | undefined = node; up && !onTheWay.has(up); up = up.parent) onTheWay.add(up);
    }
    node.unsortedChildren.forEach(search);
  };
  top.forEach(search);
  return { found, onTheWay };
}
