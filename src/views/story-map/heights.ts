import type { PlanNode } from "../../domain/plan/node";
import { cardHeights } from "../content/card-height";
import { lineCounter } from "../content/line-count";
import { hasCoarsePointer, TOUCH_TARGET } from "../input/touch";
import type { Row } from "./table";

// These follow story-map.css. `beside` and `around` are the width and the height that a title does not get.
const LINE_HEIGHT = 17;
const MIN_CARD_LINES = 2;
const LANE = { beside: 14, around: 19, indent: 12, button: 20, warning: 14 };
const ADD_BUTTON_HEIGHT = 16;
/** Headings along the top never scroll away, so they get only this many lines. */
const MAX_TIER_LINES = 3;

/** The heights that whole titles need. */
export interface Heights {
  card(card: PlanNode, width: number): number;
  laneHeading(row: Row, width: number): number;
  /** Of one depth of lane headings in the classic layout. */
  tier(lanes: readonly (Row & { span: number })[]): number;
  /** What is kept free below a cell's cards. */
  readonly addButton: number;
}

/** For the present font and kind of pointer. */
export function heightsNow(): Heights {
  const laneLines = lineCounter("semibold");
  const isTouch = hasCoarsePointer();
  const headingOf = (lines: number): number =>
    Math.max(isTouch ? TOUCH_TARGET + 1 : 0, LANE.around + lines * LINE_HEIGHT);
  const linesOf = ({ node, depth }: Row, width: number): number => {
    const buttons = 2 * (isTouch ? TOUCH_TARGET : LANE.button) + (node?.dependsOn.length ? LANE.warning : 0);
    return laneLines(node?.title ?? "", width - LANE.beside - buttons - depth * LANE.indent);
  };
  return {
    card: cardHeights(MIN_CARD_LINES),
    laneHeading: (row, width) => headingOf(linesOf(row, width)),
    tier: (lanes) =>
      headingOf(
        Math.min(
          MAX_TIER_LINES,
          lanes.reduce((max, lane) => Math.max(max, linesOf(lane, lane.span)), 1),
        ),
      ),
    addButton: isTouch ? TOUCH_TARGET - 4 : ADD_BUTTON_HEIGHT,
  };
}

export const headingLinesIn = (height: number): number => Math.floor((height - LANE.around) / LINE_HEIGHT);
