import { isClosed } from "../../domain/life-cycle/status-traits";
import type { PlanNode } from "../../domain/plan/node";

/** Roughly the most cards that a person can take in at once. */
const MAX_INITIAL_CARDS = 90;

/** Which nodes start folded, so that a view opens readable: none if all fits, else finished work and the deep levels. */
export function initialFolds(
  top: readonly PlanNode[],
  isHidden: (node: PlanNode) => boolean,
): (node: PlanNode, depth: number) => boolean {
  const depthThatFits = (isOpen: (node: PlanNode) => boolean): number => {
    let [cards, depth, parents] = [0, 0, 1];
    for (let level = top; level.length > 0; depth++) {
      const shown = level.filter((node) => !isHidden(node));
      cards += shown.length;
      // Goes one level deeper rather than show a single folded card.
      if (cards > MAX_INITIAL_CARDS) return parents > 1 ? depth : depth + 1;
      parents = shown.length;
      level = shown.filter(isOpen).flatMap((node) => node.unsortedChildren);
    }
    return Infinity;
  };
  if (depthThatFits(() => true) === Infinity) return () => false;
  const foldedFrom = depthThatFits((node) => !isClosed(node.status));
  return (node, depth) => node.unsortedChildren.length > 0 && (depth >= foldedFrom || isClosed(node.status));
}
