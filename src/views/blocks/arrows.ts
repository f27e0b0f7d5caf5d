import { isMet } from "../../domain/dependencies";
import { subtrees, type PlanNode } from "../../domain/plan/node";
import type { Box } from "../canvas/scene";

export interface Dependency {
  readonly node: PlanNode;
  readonly on: PlanNode;
}

/** Points from a dependency to the work that waits for it. One arrow at a folded block covers all its descendants. */
export interface Arrow {
  readonly from: Box;
  readonly to: Box;
  /** The ancestors of `from` and `to` (or the boxes themselves) that are siblings. The layout orders these two. */
  readonly pair: readonly [Box, Box];
  readonly dependencies: Dependency[];
}

export function arrowsBetween(boxes: readonly Box[]): Arrow[] {
  const boxOfNode = new Map<PlanNode, Box>();
  for (const box of boxes) {
    if (box.node) boxOfNode.set(box.node, box);
    if (box.node && box.folded) for (const inside of subtrees(box.node.children)) boxOfNode.set(inside, box);
  }
  const arrows: Arrow[] = [];
  // A box's nodes are consecutive in `boxOfNode`, so only the arrows into the current box need remembering.
  const incoming = new Map<Box, Arrow>();
  for (const [node, to] of boxOfNode) {
    if (node === to.node && incoming.size > 0) incoming.clear();
    for (const on of node.dependsOn) {
      const from = boxOfNode.get(on);
      const pair = from && siblingsOf(from, to);
      if (!pair) continue;
      const arrow = incoming.get(from) ?? { from, to, pair, dependencies: [] };
      if (arrow.dependencies.push({ node, on }) > 1) continue;
      incoming.set(from, arrow);
      arrows.push(arrow);
    }
  }
  return arrows;
}

export function isWaiting({ dependencies }: Arrow): boolean {
  return dependencies.some(({ on }) => !isMet(on));
}

/** Undefined if one box contains the other. Such a dependency is a cycle, and is reported as a problem. */
function siblingsOf(from: Box, to: Box): [Box, Box] | undefined {
  while (from.parent && to.parent && from.parent !== to.parent) {
    if (from.depth >= to.depth) from = from.parent;
    else to = to.parent;
  }
  return from !== to && from.parent === to.parent ? [from, to] : undefined;
}
