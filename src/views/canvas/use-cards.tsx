import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import type { CanvasContext } from "./canvas-context";
import { Card, type CardProps } from "./card";
import { overlaps } from "./geometry";
import type { Box } from "./scene";

/** Up to this many cards, those off the screen are in the ARIA tree too. */
const MAX_CARDS_IN_ARIA_TREE = 400;

/** Reuses each card's vnode until its props change, because Preact skips a vnode that it has already rendered. */
export function useCards(
  { plan, scene, viewport, selection, active, readiness }: CanvasContext,
  activeId: string,
): VNode<CardProps>[] {
  const { drawn, isZoomedOut } = viewport;
  const cache = useMemo(() => new WeakMap<Box, VNode<CardProps>>(), [scene]);
  if (!drawn) return [];
  const selected = new Set(selection);
  const cards: VNode<CardProps>[] = [];
  for (const box of scene.boxes) {
    const isVisible = overlaps(box, drawn);
    if (!box.item || (!isVisible && box !== active && scene.boxes.length > MAX_CARDS_IN_ARIA_TREE)) continue;
    const detail = !isVisible ? "none" : isZoomedOut ? "title" : "all";
    const id = box === active ? activeId : undefined;
    const isSelected = selected.has(box.item);
    let card = cache.get(box);
    if (card?.props.detail !== detail || card.props.id !== id || card.props.isSelected !== isSelected) {
      card = (
        <Card
          key={box.key}
          {...{ plan, box, detail, id, isSelected }}
          readiness={readiness?.(box)}
          hasPort={!!readiness}
        />
      );
      cache.set(box, card);
    }
    cards.push(card);
  }
  return cards;
}
