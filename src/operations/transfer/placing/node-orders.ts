import { NODE, type Item } from "../../../domain/plan/item";
import type { PlanNode } from "../../../domain/plan/node";
import { orderAfter } from "../../../domain/plan/order";
import type { ImportedNode } from "../../../formats/imported-plan";
import { childrenOf, orderBefore } from "../../hierarchy/position";
import type { Placement } from "./placement";

/** Gives each new node its `order`: before the sibling from an earlier import that follows it in the source, or last. */
export function nodeOrders(
  { change, imported }: Placement,
  nodes: readonly ImportedNode[],
): (node: ImportedNode, parent: PlanNode | undefined) => number {
  const followers = new Map<ImportedNode, Item | undefined>();
  const nearestByParent = new Map<string | undefined, Item>();
  for (const node of nodes.toReversed()) {
    const earlier = imported.get(node.key);
    if (earlier) nearestByParent.set(node.parent, earlier);
    else followers.set(node, nearestByParent.get(node.parent));
  }
  const lastOrders = new Map<PlanNode | undefined, number>();
  return (node, parent) => {
    const next = followers.get(node);
    if (next && NODE.has(next) && next.parent === parent) {
      lastOrders.delete(parent);
      return orderBefore(change, childrenOf(change.plan, parent), next);
    }
    const last = lastOrders.get(parent);
    const order = last === undefined ? orderAfter(childrenOf(change.plan, parent)) : last + 1;
    lastOrders.set(parent, order);
    return order;
  };
}
