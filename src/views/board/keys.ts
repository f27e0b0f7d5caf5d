import { nodeKeys } from "../actions/item-handlers";
import { nearestInDirection } from "../controls/bounds";
import { ARROWS, type KeyBindings } from "../input/keys";
import { select } from "../navigation/current-plan";
import type { BoardContext } from "./board-context";
import type { PlacedCard } from "./layout";
import { moveOneStep } from "./moves";

export function keysOn(board: BoardContext, within: Element): KeyBindings {
  const { host, plan, layout, selected } = board;
  const from = selected && layout.cards.get(selected);
  const isInView = ({ bounds }: PlacedCard): boolean =>
    bounds.top >= within.scrollTop && bounds.left >= within.scrollLeft;
  const keys = nodeKeys(host, plan, from?.card, within);
  for (const [arrow, direction] of Object.entries(ARROWS)) {
    keys[`Alt+${arrow}`] = from && (() => moveOneStep(board, within, from, direction));
    keys[arrow] = () => {
      const cards = [...layout.cards.values()];
      const next = from ? nearestInDirection(cards, from, direction) : cards.find(isInView);
      if (next) select(host, plan, next.card);
    };
  }
  return keys;
}
