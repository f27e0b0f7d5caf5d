import { Multimap } from "../../domain/multimap";
import { boxesFrom, sceneOf, type Box, type Line, type Scene } from "../canvas/scene";
import { arrowsBetween, isWaiting, type Arrow } from "./arrows";
import { route, type Grid, type Row } from "./routes";
import { extentOf, GAP, intoRows, type Order } from "./rows";

/** Width to height: the whole like a screen, and the blocks in it upright so that they stand side by side. */
const ASPECT = { whole: 2.2, block: 1.1 };
const WIDEST_HEADING = 300;

export function layOutBlocks(root: Box): Scene {
  const boxes = boxesFrom(root);
  const arrows = arrowsBetween(boxes);
  const order: Order = { before: new Multimap(), after: new Multimap() };
  const entered = new Set<Box>();
  for (const { to, pair } of arrows) {
    entered.add(to).add(pair[1]);
    order.after.add(pair[0], pair[1]);
    order.before.add(pair[1], pair[0]);
  }

  const grid: Grid = { rowsIn: new Map(), rowOf: new Map() };
  for (const box of boxes.toReversed()) if (box.children.length > 0) arrange(box, order, entered, grid);
  for (const box of boxes) settle(box, grid);
  const lines = arrows.map((arrow): Line & Arrow => ({
    ...arrow,
    points: route(arrow, grid),
    look: isWaiting(arrow) ? "waiting" : "met",
  }));
  return sceneOf(root, boxes, lines);
}

/** Places a block's children relative to it, which gives the block its size. */
function arrange(block: Box, order: Order, entered: ReadonlySet<Box>, { rowsIn, rowOf }: Grid): void {
  // The heading is a row too, since arrows have to go around it.
  const rows: Row[] = [{ index: 0, y: 0, gutter: 0, obstacles: [block] }];
  let [right, bottom] = [0, block.height - GAP.plain / 2];
  for (const boxes of intoRows(block.children, order, block.parent ? ASPECT.block : ASPECT.whole)) {
    const gutter = boxes.some((box) => entered.has(box)) ? GAP.arrows : GAP.plain;
    const row = { index: rows.length, y: bottom + gutter, gutter, obstacles: boxes.map(extentOf) };
    for (const box of boxes) {
      box.x += GAP.padding;
      box.y = row.y;
      right = Math.max(right, box.x + extentOf(box).width);
      bottom = Math.max(bottom, box.y + extentOf(box).height);
      rowOf.set(box, row);
    }
    rows.push(row);
  }
  rowsIn.set(block, rows);
  block.width = Math.min(right, WIDEST_HEADING);
  block.frame = { x: 0, y: 0, width: right + GAP.padding, height: bottom + GAP.padding };
}

/** Turns a place in the parent into one in the scene. */
function settle(box: Box, { rowsIn }: Grid): void {
  box.x += box.parent?.x ?? 0;
  box.y += box.parent?.y ?? 0;
  if (!box.frame) return;
  Object.assign(box.frame, { x: box.x, y: box.y });
  for (const row of rowsIn.get(box) ?? []) row.y += box.y;
}
