import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { NODE, type Item } from "../../domain/plan/item";
import { scrollAlong, scrollIntoView } from "../controls/bounds";
import type { Viewport } from "../controls/use-viewport";
import { ARROWS } from "../input/keys";
import { useRevealAdded } from "../navigation/added";
import { focusOf } from "../navigation/focus";
import { nodesToOpenAt } from "../navigation/nodes-to-open-at";
import type { Layout } from "./layout";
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
    if (shouldScroll.current && isMeasured && selected && scroller.current)
      scrollTo(scroller.current, layout, selected);
    shouldScroll.current = false;
  }, [selected, layout]);
  useRevealAdded(map, (item) => {
    if (!isMeasured || !scroller.current || unfoldLanesAbove(map, item)) return false;
    scrollTo(scroller.current, layout, item);
    return true;
  });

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

/** Returns whether any was folded. */
function unfoldLanesAbove({ state: { folded = [] }, setState }: StoryMapContext, item: Item): boolean {
  const others = folded.filter((ref) => !(NODE.has(item) && item.ancestors.some((lane) => lane.ref === ref)));
  if (others.length < folded.length) setState({ folded: others });
  return others.length < folded.length;
}

/** Scrolls to a release, a lane or a card. A node that has none of its own is on its ancestor's card. */
function scrollTo(scroller: HTMLElement, layout: Layout, item: Item): void {
  const release = layout.releases.find((track) => track.release === item);
  if (release) return scrollAlong(scroller, layout, layout.classic ? "y" : "x", release);
  if (!NODE.has(item)) return;
  const lane = layout.lanes.find(({ node }) => node === item);
  const placed =
    findPlacedCard(layout, item) ??
    (lane ? undefined : firstPlacedCard(layout, ({ card }) => card.isWithin(item) || item.isWithin(card)));
  if (placed) scrollIntoView(scroller, layout, placed.bounds);
  else if (lane) scrollAlong(scroller, layout, layout.classic ? "x" : "y", lane);
}
