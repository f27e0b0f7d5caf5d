import type { Release } from "../../domain/plan/item";
import type { PlanNode } from "../../domain/plan/node";
import { storyLevelOf } from "../../domain/story-map";
import { childrenOf } from "../../operations/hierarchy/position";
import { moveCard } from "../../operations/releases/move-card";
import { askForNode } from "../actions/node-dialogs";
import { tryOperation } from "../actions/run-operation";
import type { Point } from "../input/drag-preview";
import { cellAt, type Cell } from "./layout";
import type { PlacedCard } from "./placed-cards";
import type { StoryMapContext } from "./story-map-context";

export interface NextToCard {
  readonly card: PlanNode;
  readonly side: "before" | "after";
}

const refOf = (release: Release | undefined): string => release?.ref ?? "none";

export function moveToRelease({ host, plan }: StoryMapContext, node: PlanNode, release: Release | undefined): unknown {
  return node.release !== release && tryOperation(host, plan, moveCard, { node: node.ref, release: refOf(release) });
}

/** False for a card split off from another card, and for a lane's own node. Those can't be reordered or change lane. */
function isChildOfLane({ card, cell }: PlacedCard): boolean {
  return card.parent === cell.lane.node && card !== cell.lane.node;
}

export function moveToCell(
  map: StoryMapContext,
  from: PlacedCard,
  { lane, release }: Cell,
  beside?: NextToCard,
): unknown {
  const { host, plan } = map;
  const { card } = from;
  const staysInLane = lane.node === from.cell.lane.node || (lane.folded && !!lane.node && card.isWithin(lane.node));
  if (staysInLane && (!beside || !isChildOfLane(from))) return moveToRelease(map, card, release);
  if (!isChildOfLane(from)) {
    const reason = card === from.cell.lane.node ? "is a lane of its own" : `is a part of ${card.parent?.title}`;
    return host.notify(`${card.title} ${reason}, so it stays in its lane. Its menu has "Move under…".`);
  }
  const siblings = childrenOf(plan, lane.node).filter((sibling) => sibling !== card);
  const at = beside ? siblings.findIndex((sibling) => beside.card.isWithin(sibling)) : -1;
  const before = at < 0 ? undefined : siblings[beside?.side === "after" ? at + 1 : at];
  const place = { parent: lane.node?.ref ?? "", before: before?.ref };
  return tryOperation(host, plan, moveCard, { node: card.ref, release: refOf(release), ...place });
}

/** Moves a card past its neighbour in the cell, or into the next cell if it has none in that direction. */
export function moveOneStep(map: StoryMapContext, from: PlacedCard, { x, y }: Point): unknown {
  const { layout } = map;
  const { card, cell } = from;
  const others = y !== 0 && isChildOfLane(from) ? cell.cards.filter((each) => each.parent === card.parent) : [];
  const passed = others[others.indexOf(card) + y];
  if (passed) return moveToCell(map, from, cell, { card: passed, side: y < 0 ? "before" : "after" });

  const [laneStep, releaseStep] = layout.classic ? [x, y] : [y, x];
  const lanes = layout.lanes.filter(({ cells, folded }) => cells.size > 0 && !folded);
  const lane = lanes[lanes.indexOf(cell.lane) + laneStep];
  const track = layout.releases[layout.releases.findIndex(({ release }) => release === cell.release) + releaseStep];
  if (!lane || !track) return;
  const next = cellAt(layout, lane, track);
  const [first] = next.cards;
  return moveToCell(map, from, next, laneStep > 0 && first ? { card: first, side: "before" } : undefined);
}

export function addCard({ host, plan }: StoryMapContext, within: Element, { lane, release }: Cell): unknown {
  return askForNode(host, plan, within, {
    parent: lane.node,
    level: storyLevelOf(plan.levels),
    release: refOf(release),
  });
}
