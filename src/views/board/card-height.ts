import { memoize } from "../../domain/memoize";
import type { PlanNode } from "../../domain/plan/node";

const LINE_HEIGHT = 17;
const MAX_LINES = 10;
/** The padding, the border and the line of details. */
const FRAME_HEIGHT = 30;
/** The padding, the border and the status icon. */
const FRAME_WIDTH = 40;
/** A little more than the average, so that an error leaves an empty line and does not cut one. */
const LETTER_WIDTH = 7;

/** The words' lengths in Latin letters. Other scripts and emoji are up to twice as wide. */
const wordLengthsOf = memoize(
  (node: PlanNode) => node.version,
  ({ title }) => title.split(" ").map((word) => word.replace(/[\u1100-\uffff]/g, "..").length),
);

/** Estimates how the title wraps, since measuring ten thousand titles would take longer than the whole layout. */
export function cardHeight(node: PlanNode, width: number): number {
  const perLine = Math.floor((width - FRAME_WIDTH) / LETTER_WIDTH);
  let [lines, used] = [1, -1];
  for (const length of wordLengthsOf(node)) {
    if (used > 0 && used + 1 + length > perLine) [lines, used] = [lines + 1, -1];
    for (used += 1 + length; used > perLine; used -= perLine) lines++;
  }
  return FRAME_HEIGHT + LINE_HEIGHT * Math.min(lines, MAX_LINES);
}
