import { hierarchy, tree } from "d3-hierarchy";
import { CARD_WIDTH } from "../canvas/card-size";
import { bottomOf, centreOf, rightOf } from "../canvas/geometry";
import { flattenBoxes, sceneOf, type Box, type Line, type Scene } from "../canvas/scene";
import type { Point } from "../input/drag-preview";

export type Direction = "down" | "right";

const GAP = { level: 48, sibling: 10, cousin: 20, column: 16 };
const INDENT = 26;
/** A row of more than `longest` cards wraps into rows of `wrapped`, which fit beside the inspector. */
const ROW = { longest: 7, wrapped: 4 };

export function layOutTree(root: Box, direction: Direction): Scene {
  const boxes = flattenBoxes(root);
  if (direction === "right") layOutRight(root);
  else layOutDown(root);
  const lines: Line[] = [];
  for (const to of boxes) {
    const from = to.parent;
    if (from) lines.push({ from, to, points: route(from, to, direction), style: "branch" });
  }
  return sceneOf(root, boxes, lines);
}

function layOutRight(root: Box): void {
  const tidy = tree<Box>()
    .nodeSize([1, CARD_WIDTH + GAP.level])
    .separation((a, b) => (a.data.height + b.data.height) / 2 + (a.parent === b.parent ? GAP.sibling : GAP.cousin));
  tidy(hierarchy(root)).eachBefore(({ data, x, y }) => {
    data.x = y;
    data.y = Math.round(x - data.height / 2);
  });
}

/**
 * The classic chart: the first level that branches is a row, and all below it hangs in indented columns.
 * If every level were a row, a plan of fifty nodes would be five screens wide.
 */
function layOutDown(box: Box, y = 0): void {
  const { children } = box;
  const [first] = children;
  Object.assign(box, { y, isInRow: true });
  if (!first) return;
  if (children.length === 1 && needsRow(first.children)) {
    layOutDown(first, bottomOf(box) + GAP.level);
    box.x = first.x;
    return;
  }
  const perRow = children.length > ROW.longest ? ROW.wrapped : ROW.longest;
  let bottom = bottomOf(box);
  let lastX = 0;
  for (let start = 0; start < children.length; start += perRow) {
    const row = children.slice(start, start + perRow);
    const height = Math.max(...row.map((child) => child.height));
    const top = bottom + GAP.level;
    let x = 0;
    for (const child of row) {
      Object.assign(child, { height, isInRow: true });
      const corner = { x, y: top - GAP.sibling };
      layOutColumn(child, x, corner);
      lastX = Math.max(lastX, x);
      // One indent is always left free, so that wrapped rows line up and a first child moves no neighbour.
      x = Math.max(corner.x, rightOf(child) + INDENT) + GAP.column;
      bottom = Math.max(bottom, corner.y);
    }
  }
  box.x = Math.round(lastX / 2);
}

function needsRow(boxes: readonly Box[]): boolean {
  if (boxes[0] && boxes.length === 1) return needsRow(boxes[0].children);
  return boxes.length > ROW.longest || (boxes.length > 1 && boxes.some((box) => box.children.length + box.folded > 0));
}

/** Stacks a subtree in a column. `corner` is the column's lower right corner so far, and is updated as it grows. */
function layOutColumn(box: Box, x: number, corner: { x: number; y: number }): void {
  box.x = x;
  box.y = corner.y + GAP.sibling;
  corner.x = Math.max(corner.x, rightOf(box));
  corner.y = bottomOf(box);
  for (const child of box.children) layOutColumn(child, x + INDENT, corner);
}

function route(from: Box, to: Box, direction: Direction): Point[] {
  const start = centreOf(from);
  const end = centreOf(to);
  if (direction === "right") {
    const x = to.x - GAP.level / 2;
    return [
      { x: rightOf(from), y: start.y },
      { x, y: start.y },
      { x, y: end.y },
      { x: to.x, y: end.y },
    ];
  }
  if (to.isInRow) {
    const [firstY, y] = [bottomOf(from) + GAP.level / 2, to.y - GAP.level / 2];
    const aroundRows = [firstY, y].map((each) => ({ x: -GAP.column, y: each }));
    return [
      { x: start.x, y: bottomOf(from) },
      { x: start.x, y: firstY },
      ...(y === firstY ? [] : aroundRows),
      { x: end.x, y },
      { x: end.x, y: to.y },
    ];
  }
  const x = from.x + INDENT / 2;
  return [
    { x, y: bottomOf(from) },
    { x, y: end.y },
    { x: to.x, y: end.y },
  ];
}
