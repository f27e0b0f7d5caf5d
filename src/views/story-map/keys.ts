import { NODE } from "../../domain/plan/item";
import { nodeKeys } from "../actions/item-handlers";
import { nearestInDirection } from "../controls/bounds";
import { ARROWS, type KeyBindings } from "../input/keys";
import { select } from "../navigation/current-plan";
import { addCard, moveOneStep } from "./moves";
import { findPlacedCard, firstPlacedCard, placedCards, type PlacedCard } from "./placed-cards";
import type { StoryMapContext } from "./story-map-context";

export function selectedCard({ layout, selected }: StoryMapContext): PlacedCard | undefined {
  return selected && NODE.has(selected) ? findPlacedCard(layout, selected) : undefined;
}

export function keysOn(map: StoryMapContext, within: Element): KeyBindings {
  const { host, plan, layout } = map;
  const from = selectedCard(map);
  const keys: KeyBindings = {
    ...nodeKeys(host, plan, from?.card, within),
    "+": from && (() => addCard(map, within, from.cell)),
  };
  for (const [arrow, direction] of Object.entries(ARROWS)) {
    keys[`Alt+${arrow}`] = from && (() => moveOneStep(map, from, direction));
    keys[arrow] = () => {
      const isInView = ({ bounds }: PlacedCard): boolean =>
        bounds.top >= within.scrollTop && bounds.left >= within.scrollLeft;
      const next = from ? nearestInDirection(placedCards(layout), from, direction) : firstPlacedCard(layout, isInView);
      if (next) select(host, plan, next.card);
    };
  }
  return keys;
}
