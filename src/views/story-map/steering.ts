import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { NODE } from "../../domain/plan/item";
import { isClosed } from "../../domain/vocabulary";
import { ARROWS } from "../kit/keys";
import type { Viewport } from "../kit/viewport";
import type { Board } from "./board";
import { tracksIn, type Box, type Layout } from "./layout";
import { findSpot, spotOf, type Spot } from "./spots";

const MARGIN = 8;

/**
 * Scrolls to the selection when the person changes or moves it, and never for an agent's change.
 * Answers with the handlers by which the scrolling element tells the two apart.
 */
export function useSteering(board: Board, scroller: RefObject<HTMLElement | null>, viewport: Viewport): object {
  const { layout, selected } = board;
  const isMeasured = viewport.width > 0;
  const isSteering = useRef(false);
  // With much finished work first, the map opens where the open work starts.
  useLayoutEffect(() => {
    const open = isMeasured ? findSpot(layout, ({ card }) => !isClosed(card.status)) : undefined;
    const element = scroller.current;
    if (!open || !element) return;
    const isFar = open.cell.lane.start > (layout.classic ? element.clientWidth : element.clientHeight);
    if (isFar) element.scrollTo({ [layout.classic ? "left" : "top"]: open.cell.lane.start });
  }, [isMeasured, layout.classic]);
  useLayoutEffect(() => void (isSteering.current = true), [selected, layout.classic, isMeasured]);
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
