import { NODE } from "../../domain/plan/item";
import { select } from "../kit/current-plan";
import { actOnKey, placeOfSelected, subjectOf } from "../kit/gestures";
import type { Board } from "./board";
import { spotOf, spotsOf, type Layout, type Spot } from "./layout";
import { addCard, nudge, type Direction } from "./moves";

const DIRECTIONS: Record<string, Direction> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

export function selectedSpot({ layout, selected }: Board): Spot | undefined {
  return selected && NODE.has(selected) ? spotOf(layout, selected) : undefined;
}

/** Answers whether the key meant anything. */
export function onKey(board: Board, event: KeyboardEvent): boolean {
  const { host, plan, layout } = board;
  const from = selectedSpot(board);
  const direction = DIRECTIONS[event.key];
  if (from && direction && event.shiftKey) void nudge(board, from, direction);
  else if (direction) {
    const [next] = from ? [nearest(layout, from, direction)] : spotsOf(layout);
    if (next) select(host, plan, next.card);
  } else if (from && event.key === "+") void addCard(board, event.currentTarget as Element, from.cell);
  else return from !== undefined && actOnKey(event, subjectOf(host, plan, from.card, placeOfSelected(event)));
  return true;
}

function nearest(layout: Layout, from: Spot, { x, y }: Direction): Spot | undefined {
  let best: Spot | undefined;
  let least = Infinity;
  for (const spot of spotsOf(layout)) {
    const [across, down] = [spot.box.left - from.box.left, spot.box.top - from.box.top];
    const ahead = across * x + down * y;
    const distance = ahead + 3 * Math.abs(across * y + down * x);
    if (ahead > 0 && distance < least) [best, least] = [spot, distance];
  }
  return best;
}
