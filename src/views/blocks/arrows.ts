import { isMet } from "../../domain/dependencies";
import { subtrees, type PlanNode } from "../../domain/plan/node";
import type { Box } from "../canvas/scene";

export interface Dependency {
  readonly node: PlanNode;
  readonly on: PlanNode;
}

/** From what comes first to what waits for it. Between folded blocks, one arrow stands for all that is inside them. */
export interface Arrow {
  readonly from: Box;
  readonly to: Box;
  /** The siblings that its ends are, or are inside. */
  readonly pair: readonly [Box, Box];
  readonly dependencies: Dependency[];
}

export function arrowsBetween(boxes: readonly Box[]): Arrow[] {
  const shownAs = new Map<PlanNode, Box>();
  for (const box of boxes) {
    if (box.node) shownAs.set(box.node, box);
    if (box.node && box.folded) for (const inside of subtrees(box.node.children)) shownAs.set(inside, box);
  }
  const arrows: Arrow[] = [];
  // A block's nodes follow each other in the map, so only the arrows into the present one have to be remembered.
  const incoming = new Map<Box, Arrow>();
  for (const [node, to] of shownAs) {
    if (node === to.node && incoming.size > 0) incoming.clear();
    for (const on of node.dependsOn) {
      const from = shownAs.get(on);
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

/** None if one is inside the other. Such a dependency is a loop, and is reported as a problem. */
function siblingsOf(from: Box, to: Box): [Box, Box] | undefined {
  while (from.parent && to.parent && from.parent !== to.parent) {
    if (from.depth >= to.depth) from = from.parent;
    else to = to.parent;
  }
  return from !== to && from.parent === to.parent ? [from, to] : undefined;
}
