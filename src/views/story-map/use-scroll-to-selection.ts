import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { NODE } from "../../domain/plan/item";
import { scrollIntoView } from "../controls/bounds";
import type { Viewport } from "../controls/use-viewport";
import { ARROWS } from "../input/keys";
import { focusOf } from "../navigation/focus";
import { nodesToOpenAt } from "../navigation/nodes-to-open-at";
import { visibleTracks } from "./layout";
import { findPlacedCard, firstPlacedCard, placedCards, type PlacedCard } from "./placed-cards";
import type { StoryMapContext } from "./story-map-context";

/**
 * Scrolls to the selected card when the person selects or moves it, but not when an agent changes the plan. Returns
 * event handlers for the scrolling element, which detect the person's input.
 */
export function useScrollToSelection(
  map: StoryMapContext,
  scroller: RefObject<HTMLElement | null>,
  viewport: Viewport,
): object {
  const { layout, selected } = map;
  const isMeasured = viewport.width > 0;
  const shouldScroll = useRef(false);
  useLayoutEffect(
    () => void (isMeasured && scroller.current && scrollToStart(map, scroller.current)),
    [isMeasured, layout.classic, map.state.query],
  );
  useLayoutEffect(() => void (shouldScroll.current = true), [selected, layout.classic, isMeasured, map.state.query]);
  useLayoutEffect(() => {
    const placed = shouldScroll.current && isMeasured ? cardToReveal(map, viewport) : undefined;
    if (placed && scroller.current) scrollIntoView(scroller.current, layout, placed.bounds);
    shouldScroll.current = false;
  }, [selected, layout]);

  const cancelScroll = (): void => void (shouldScroll.current = false);
  return {
    onKeyDownCapture: ({ altKey, key }: KeyboardEvent) => (shouldScroll.current = altKey && key in ARROWS),
    onPointerDownCapture: cancelScroll,
    onWheelCapture: cancelScroll,
  };
}

/** Scrolls to the top, or to current work if the first screen is mostly finished. In a search, to the first match. */
function scrollToStart(map: StoryMapContext, scroller: HTMLElement): void {
  const { plan, layout, state } = map;
  const [width, height] = [scroller.clientWidth - layout.side, scroller.clientHeight - layout.top];
  const isOnFirstScreen = ({ bounds }: PlacedCard): boolean =>
    bounds.left + bounds.width <= width && bounds.top + bounds.height <= height;
  const lanes = layout.lanes.filter(({ start }) => start < (layout.classic ? width : height));
  const firstScreen = [...placedCards({ ...layout, lanes })].filter(isOnFirstScreen).map(({ card }) => card);
  const [placed] = state.query
    ? placedCards(layout)
    : nodesToOpenAt(plan, focusOf(map), firstScreen).flatMap((node) => findPlacedCard(layout, node) ?? []);
  scroller.scrollTo(0, 0);
  if (!placed || isOnFirstScreen(placed)) return;
  scroller.scrollTo({ [layout.classic ? "left" : "top"]: placed.cell.lane.start });
  scrollIntoView(scroller, layout, placed.bounds);
}

/** The selected node's card. If it has none: its ancestor's card, or the first card of its lane. */
function cardToReveal({ layout, selected }: StoryMapContext, viewport: Viewport): PlacedCard | undefined {
  if (!selected || !NODE.has(selected)) return undefined;
  if (visibleTracks(layout, viewport).lanes.some(({ node }) => node === selected)) return undefined;
  return (
    findPlacedCard(layout, selected) ??
    firstPlacedCard(layout, ({ card }) => card.isWithin(selected) || selected.isWithin(card))
  );
}
