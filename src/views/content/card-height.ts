import type { PlanNode } from "../../domain/plan/node";
import { lineCounter } from "./line-count";

// These follow `.va-story` in story-map.css.
const LINE_HEIGHT = 17;
/** The padding, the border and the line of details. */
const FRAME_HEIGHT = 28;
/** The padding, the border and the status icon. */
const FRAME_WIDTH = 40;

/** Gives the height that a card of the story map or the board needs for its whole title, in the present font. */
export function cardHeights(minLines = 1): (card: PlanNode, width: number) => number {
  const linesOf = lineCounter("normal");
  return ({ title }, width) => FRAME_HEIGHT + LINE_HEIGHT * Math.max(minLines, linesOf(title, width - FRAME_WIDTH));
}
