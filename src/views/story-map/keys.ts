import { NODE } from "../../domain/plan/item";
import { nodeKeys } from "../actions/item-handlers";
import type { Point } from "../input/drag-preview";
import { ARROWS, type KeyBindings } from "../input/keys";
import { select } from "../navigation/current-plan";
import type { Board } from "./board";
import type { Layout } from "./layout";
import { addCard, nudge } from "./moves";
import { findSpot, spotOf, spotsOf, type Spot } from "./spots";

export function selectedSpot({ layout, selected }: Board): Spot | undefined {
  return selected && NODE.has(selected) ? spotOf(layout, selected) : undefined;
}

export function keysOn(board: Board, within: Element): KeyBindings {
  const { host, plan, layout } = board;
  const from = selectedSpot(board);
  const keys: KeyBindings = {
    ...nodeKeys(host, plan, from?.card, within),
    "+": from && (() => addCard(board, within, from.cell)),
  };
  for (const [arrow, direction] of Object.entries(ARROWS)) {
    keys[`Alt+${arrow}`] = from && (() => nudge(board, from, direction));
    keys[arrow] = () => {
      const isInView = ({ box }: Spot): boolean => box.top >= within.scrollTop && box.left >= within.scrollLeft;
      const next = from ? nearest(layout, from, direction) : findSpot(layout, isInView);
      if (next) select(host, plan, next.card);
    };
  }
  return keys;
}

function nearest(layout: Layout, from: Spot, { x, y }: Point): Spot | undefined {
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
