import { bottomOf, centreOf, rightOf, type Rect } from "../canvas/geometry";
import type { Box } from "../canvas/scene";
import type { Point } from "../input/drag-preview";
import type { Arrow } from "./arrows";
import { extentOf, GAP } from "./rows";

export interface Row {
  readonly index: number;
  y: number;
  /** The height of the gap above the row. */
  readonly gutter: number;
  /** The blocks in the row, from left to right. */
  readonly obstacles: readonly Rect[];
}

export interface Grid {
  readonly rowsIn: Map<Box, readonly Row[]>;
  readonly rowOf: Map<Box, Row>;
}

/** Past this many rows, an arrow runs along the side of the block instead of winding through them. */
const MAX_ROWS_CROSSED = 12;
const TRACKS = 4;
const CLEARANCE = 4;
const ARROWHEAD = 14;

/** Returns an arrow's corner points. It runs sideways in the gutters between rows, and crosses a row between blocks. */
export function route({ from, to, pair }: Arrow, { rowsIn, rowOf }: Grid): Point[] {
  const start = { x: attachmentX(from, centreOf(to).x), y: bottomOf(extentOf(from)) };
  const end = { x: attachmentX(to, start.x), y: to.y };

  // Arrows from one block share a track, and those from its neighbours run beside it.
  const track = ((from.index + from.depth + (pair[0] === from ? 0 : pair[0].index)) % TRACKS) / (TRACKS - 1);
  const indexOf = (box: Box): number => rowOf.get(box)?.index ?? 0;
  /** Adds a sideways run to `x`, in the gutter above the row `index`. */
  const turn = (points: Point[], block: Box, index: number, x: number): void => {
    const { y = bottomOf(extentOf(block)), gutter = GAP.padding } = rowsIn.get(block)?.[index] ?? {};
    const rise = gutter < GAP.arrows ? gutter / 4 : ARROWHEAD + track * (gutter - ARROWHEAD - 2 * CLEARANCE);
    points.push({ x: lastX(points), y: Math.round(y - rise) }, { x, y: Math.round(y - rise) });
  };
  const cross = (points: Point[], block: Box, first: number, last: number): void => {
    const side = rightOf(extentOf(block)) - CLEARANCE * (1 + track);
    if (Math.abs(last - first) > MAX_ROWS_CROSSED) return turn(points, block, first, side);
    for (let gutter = first; gutter !== last; gutter += Math.sign(last - first)) {
      const row = rowsIn.get(block)?.[last > first ? gutter : gutter - 1] as Row;
      const x = nearestGapX(row, lastX(points), track, block);
      if (x !== lastX(points)) turn(points, block, gutter, x);
    }
  };

  const outward = [start];
  const inward = [end];
  for (let box = from; box !== pair[0] && box.parent; box = box.parent) {
    cross(outward, box.parent, indexOf(box) + 1, rowsIn.get(box.parent)?.length ?? 0);
  }
  for (let box = to; box !== pair[1] && box.parent; box = box.parent) cross(inward, box.parent, indexOf(box), 0);
  const common = pair[0].parent as Box;
  cross(outward, common, indexOf(pair[0]) + 1, indexOf(pair[1]));
  turn(outward, common, indexOf(pair[1]), lastX(inward));
  return [...outward, ...inward.reverse()];
}

const lastX = (points: readonly Point[]): number => points.at(-1)?.x ?? 0;

/** Where an arrow attaches: to the middle of a card, or to a frame as near to `wanted` as possible. */
function attachmentX(box: Box, wanted: number): number {
  const margin = box.width / 4;
  return box.frame ? Math.max(box.x + margin, Math.min(wanted, rightOf(box.frame) - margin)) : centreOf(box).x;
}

/** The place nearest to `x` at which a row can be crossed. */
function nearestGapX({ obstacles, index }: Row, x: number, track: number, block: Box): number {
  let [low, high] = [0, obstacles.length - 1];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (rightOf(obstacles[middle] as Rect) + CLEARANCE <= x) low = middle + 1;
    else high = middle;
  }
  const obstacle = obstacles[low] as Rect;
  if (x <= obstacle.x - CLEARANCE || x >= rightOf(obstacle) + CLEARANCE) return x;
  const offset = Math.round(CLEARANCE + track * (GAP.beside - 2 * CLEARANCE));
  const goesLeft = x < centreOf(obstacle).x && index > 0;
  return goesLeft
    ? Math.max(obstacle.x - offset, block.x + CLEARANCE)
    : Math.min(rightOf(obstacle) + offset, rightOf(extentOf(block)) - CLEARANCE);
}
