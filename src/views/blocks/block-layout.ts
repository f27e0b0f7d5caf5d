import { Multimap } from "../../domain/multimap";
import { flattenBoxes, sceneOf, type Box, type Line, type Scene } from "../canvas/scene";
import { arrowsBetween, isWaiting, type Arrow } from "./arrows";
import { route, type Grid, type Row } from "./routes";
import { extentOf, GAP, packIntoRows, type SiblingDependencies } from "./rows";

/** Target aspect ratios: wide like a screen for the whole diagram, and near square for a block inside it. */
const ASPECT = { whole: 2.2, block: 1.1 };
const MAX_HEADING_WIDTH = 300;

export function layOutBlocks(root: Box): Scene {
  const boxes = flattenBoxes(root);
  const arrows = arrowsBetween(boxes);
  const dependencyGraph: SiblingDependencies = { before: new Multimap(), after: new Multimap() };
  const arrowTargets = new Set<Box>();
  for (const { to, pair } of arrows) {
    arrowTargets.add(to).add(pair[1]);
    dependencyGraph.after.add(pair[0], pair[1]);
    dependencyGraph.before.add(pair[1], pair[0]);
  }

  const grid: Grid = { rowsIn: new Map(), rowOf: new Map() };
  for (const box of boxes.toReversed())
    if (box.children.length > 0) arrangeChildren(box, dependencyGraph, arrowTargets, grid);
  for (const box of boxes) toSceneCoordinates(box, grid);
  const lines = arrows.map((arrow): Line & Arrow => ({
    ...arrow,
    points: route(arrow, grid),
    style: isWaiting(arrow) ? "waiting" : "met",
  }));
  return sceneOf(root, boxes, lines);
}

/** Places a block's children relative to it, which gives the block its size. */
function arrangeChildren(
  block: Box,
  dependencyGraph: SiblingDependencies,
  arrowTargets: ReadonlySet<Box>,
  { rowsIn, rowOf }: Grid,
): void {
  // The heading is a row too, since arrows have to go around it.
  const rows: Row[] = [{ index: 0, y: 0, gutter: 0, obstacles: [block] }];
  let [right, bottom] = [0, block.height - GAP.plain / 2];
  for (const boxes of packIntoRows(block.children, dependencyGraph, block.parent ? ASPECT.block : ASPECT.whole)) {
    const gutter = boxes.some((box) => arrowTargets.has(box)) ? GAP.arrows : GAP.plain;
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
  block.width = Math.min(right, MAX_HEADING_WIDTH);
  block.frame = { x: 0, y: 0, width: right + GAP.padding, height: bottom + GAP.padding };
}

/** Converts a position relative to the parent into an absolute one. Parents must be converted first. */
function toSceneCoordinates(box: Box, { rowsIn }: Grid): void {
  box.x += box.parent?.x ?? 0;
  box.y += box.parent?.y ?? 0;
  if (!box.frame) return;
  Object.assign(box.frame, { x: box.x, y: box.y });
  for (const row of rowsIn.get(box) ?? []) row.y += box.y;
}
