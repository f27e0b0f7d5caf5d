import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { Card, type CardProps } from "./card";
import { overlaps } from "./geometry";
import type { Box } from "./scene";
import type { Stage } from "./stage";

/** Up to this many cards, those off the screen are in the ARIA tree too. */
const WHOLE_TREE = 400;

/** Preact skips an element that it has seen before, so a card is drawn again only when something about it changes. */
export function useCards(
  { plan, scene, surface, selection, active, readiness }: Stage,
  activeId: string,
): VNode<CardProps>[] {
  const { drawn, isFar } = surface;
  const known = useMemo(() => new WeakMap<Box, VNode<CardProps>>(), [scene]);
  if (!drawn) return [];
  const selected = new Set(selection);
  const cards: VNode<CardProps>[] = [];
  for (const box of scene.boxes) {
    const isVisible = overlaps(box, drawn);
    if (!box.item || (!isVisible && box !== active && scene.boxes.length > WHOLE_TREE)) continue;
    const detail = !isVisible ? "none" : isFar ? "title" : "all";
    const id = box === active ? activeId : undefined;
    const isSelected = selected.has(box.item);
    let card = known.get(box);
    if (card?.props.detail !== detail || card.props.id !== id || card.props.isSelected !== isSelected) {
      card = (
        <Card
          key={box.key}
          {...{ plan, box, detail, id, isSelected }}
          readiness={readiness?.(box)}
          hasPort={!!readiness}
        />
      );
      known.set(box, card);
    }
    cards.push(card);
  }
  return cards;
}
