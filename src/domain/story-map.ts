import { memoizeBySubtree, type PlanNode } from "./plan/node";
import type { Plan } from "./plan/plan";

/** A node above the stories, such as an epic or a feature. */
export interface Lane {
  /** None for the cards at the top of the map, which have no such node above them. */
  readonly node: PlanNode | undefined;
  /** How many lanes it lies in. */
  readonly depth: number;
  /** In tree order, without those of the lanes within it. */
  readonly cards: readonly PlanNode[];
}

/** The level of the cards. Without a "story" level it is the third one, or else the last. */
export function storyLevelOf(levels: readonly string[]): string {
  return levels.find((level) => /\bstory\b/.test(level)) ?? levels[2] ?? levels.at(-1) ?? "story";
}

/**
 * The lanes in tree order, so that all work that is not cancelled is on exactly one card. A card is
 * - the topmost node at or below the story level, so also a task right under an epic,
 * - a part of such a node that is in another release than its parent, or
 * - a lane's own node, until it is broken down.
 */
export function lanesOf(plan: Plan, under?: PlanNode): Lane[] {
  const parts = under ? [layOut(under, plan.levels)] : plan.roots.map((root) => layOutRoot(root, plan.levels));
  const lanes = parts.flatMap((part) => part.lanes);
  const cardsWithoutLane = parts.flatMap((part) => part.cardsWithoutLane);
  return cardsWithoutLane.length > 0 ? [...lanes, { node: undefined, depth: 0, cards: cardsWithoutLane }] : lanes;
}

const layOutRoot = memoizeBySubtree(layOut);

function layOut(top: PlanNode, levels: readonly string[]): { lanes: Lane[]; cardsWithoutLane: PlanNode[] } {
  const lanes: Lane[] = [];
  const fill = (cards: PlanNode[], nodes: readonly PlanNode[], depth: number): PlanNode[] => {
    for (const node of nodes.filter(isShown)) {
      if (isLane(levels, node)) {
        const own = hasWorkBelow(node) ? [] : [node];
        lanes.push({ node, depth, cards: own });
        fill(own, node.children, depth + 1);
      } else {
        cards.push(node);
        addParts(cards, node);
      }
    }
    return cards;
  };
  return { lanes, cardsWithoutLane: fill([], [top], 0) };
}

export function isLane(levels: readonly string[], node: PlanNode): boolean {
  const rank = levels.indexOf(node.level);
  // The level of another scheme, left from before a change of scheme, has no rank. Its children decide.
  return rank < 0 ? hasWorkBelow(node) : rank < levels.indexOf(storyLevelOf(levels));
}

const hasWorkBelow = (node: PlanNode): boolean => node.children.some(isShown);
const isShown = (node: PlanNode): boolean => node.status !== "cancelled";

function addParts(cards: PlanNode[], node: PlanNode): void {
  for (const child of node.children) {
    if (!isShown(child)) continue;
    if (child.release !== node.release) cards.push(child);
    addParts(cards, child);
  }
}

/** The nodes below a card that are on it: those that share its release all the way down. */
export function nodesOnCard(card: PlanNode): PlanNode[] {
  return card.children
    .filter((child) => child.release === card.release)
    .flatMap((child) => [child, ...nodesOnCard(child)]);
}
