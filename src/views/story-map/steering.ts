import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { NODE } from "../../domain/plan/item";
import type { Viewport } from "../controls/use-viewport";
import { ARROWS } from "../input/keys";
import { focusOf } from "../navigation/focus";
import { nodesToOpenAt } from "../navigation/nodes-to-open-at";
import type { Board } from "./board";
import { tracksIn, type Box, type Layout } from "./layout";
import { findSpot, spotOf, spotsOf, type Spot } from "./spots";

const MARGIN = 8;

/**
 * Scrolls to the selection when the person changes or moves it, and never for an agent's change.
 * Answers with the handlers by which the scrolling element tells the two apart.
 */
export function useSteering(board: Board, scroller: RefObject<HTMLElement | null>, viewport: Viewport): object {
  const { layout, selected } = board;
  const isMeasured = viewport.width > 0;
  const isSteering = useRef(false);
  useLayoutEffect(
    () => void (isMeasured && scroller.current && showStart(board, scroller.current)),
    [isMeasured, layout.classic, board.state.query],
  );
  useLayoutEffect(() => void (isSteering.current = true), [selected, layout.classic, isMeasured, board.state.query]);
  useLayoutEffect(() => {
    const spot = isSteering.current && isMeasured ? spotToShow(board, viewport) : undefined;
    if (spot && scroller.current) reveal(scroller.current, layout, spot.box);
    isSteering.current = false;
  }, [selected, layout]);

  const letGo = (): void => void (isSteering.current = false);
  return {
    onKeyDownCapture: ({ altKey, key }: KeyboardEvent) => (isSteering.current = altKey && key in ARROWS),
    onPointerDownCapture: letGo,
    onWheelCapture: letGo,
  };
}

/** The first cell, or the work in hand if the first screen is mostly finished. For a search, its first card. */
function showStart(board: Board, scroller: HTMLElement): void {
  const { plan, layout, state } = board;
  const [width, height] = [scroller.clientWidth - layout.side, scroller.clientHeight - layout.top];
  const isAtStart = ({ box }: Spot): boolean => box.left + box.width <= width && box.top + box.height <= height;
  const lanes = layout.lanes.filter(({ start }) => start < (layout.classic ? width : height));
  const atStart = [...spotsOf({ ...layout, lanes })].filter(isAtStart).map(({ card }) => card);
  const [spot] = state.query
    ? spotsOf(layout)
    : nodesToOpenAt(plan, focusOf(board), atStart).flatMap((node) => spotOf(layout, node) ?? []);
  scroller.scrollTo(0, 0);
  if (!spot || isAtStart(spot)) return;
  scroller.scrollTo({ [layout.classic ? "left" : "top"]: spot.cell.lane.start });
  reveal(scroller, layout, spot.box);
}

/** For a node without a card of its own: the card that it is on, or the first of its lane. */
function spotToShow({ layout, selected }: Board, viewport: Viewport): Spot | undefined {
  if (!selected || !NODE.has(selected)) return undefined;
  if (tracksIn(layout, viewport).lanes.some(({ node }) => node === selected)) return undefined;
  return spotOf(layout, selected) ?? findSpot(layout, ({ card }) => card.isWithin(selected) || selected.isWithin(card));
}

function reveal(scroller: HTMLElement, { side, top }: Layout, box: Box): void {
  const { scrollLeft, scrollTop, clientWidth, clientHeight } = scroller;
  const showing = (at: number, start: number, size: number, room: number): number =>
    Math.min(start - MARGIN, Math.max(at, start + size + MARGIN - room));
  scroller.scrollTo(
    showing(scrollLeft, box.left, box.width, clientWidth - side),
    showing(scrollTop, box.top, box.height, clientHeight - top),
  );
}
