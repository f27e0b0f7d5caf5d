import { hierarchy, tree } from "d3-hierarchy";
import { CARD_WIDTH } from "../canvas/card-size";
import { bottomOf, centreOf, rightOf } from "../canvas/geometry";
import { boxesFrom, sceneOf, type Box, type Line, type Scene } from "../canvas/scene";
import type { Point } from "../kit/lifted";

export type Direction = "down" | "right";

const GAP = { level: 48, sibling: 10, cousin: 20, column: 20 };
const INDENT = 26;
/** From a card's left edge to the middle of its status icon, which the line to its children hangs from. */
const STEM = 17;

export function layOutTree(root: Box, direction: Direction): Scene {
  const boxes = boxesFrom(root);
  if (direction === "right") spreadRight(root);
  else spreadDown(root);
  const lines: Line[] = [];
  for (const to of boxes) {
    const from = to.parent;
    if (from) lines.push({ from, to, points: route(from, to, direction), look: "branch" });
  }
  return sceneOf(root, boxes, lines);
}

function spreadRight(root: Box): void {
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
 * Rows all the way down would make a plan of fifty nodes five screens wide.
 */
function spreadDown(box: Box, y = 0): void {
  const { children } = box;
  const [first] = children;
  Object.assign(box, { y, isInRow: true });
  const rowY = bottomOf(box) + GAP.level;
  if (!first) return;
  if (
    children.length === 1 &&
    first.children.length > 1 &&
    first.children.some((child) => child.children.length + child.folded > 0)
  ) {
    spreadDown(first, rowY);
    box.x = first.x;
    return;
  }
  let x = 0;
  const height = children.reduce((most, child) => Math.max(most, child.height), 0);
  for (const child of children) {
    Object.assign(child, { height, isInRow: true });
    x = hang(child, x, rowY).x + GAP.column;
  }
  box.x = Math.round((children.at(-1)?.x ?? 0) / 2);
}

/** Answers with the lower right corner of the column. */
function hang(box: Box, x: number, y: number): Point {
  box.x = x;
  box.y = y;
  let corner = { x: rightOf(box), y: bottomOf(box) };
  for (const child of box.children) {
    const end = hang(child, x + INDENT, corner.y + GAP.sibling);
    corner = { x: Math.max(corner.x, end.x), y: end.y };
  }
  return corner;
}

function route(from: Box, to: Box, direction: Direction): Point[] {
  const [start, end] = [centreOf(from), centreOf(to)];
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
    const y = to.y - GAP.level / 2;
    return [
      { x: start.x, y: bottomOf(from) },
      { x: start.x, y },
      { x: end.x, y },
      { x: end.x, y: to.y },
    ];
  }
  const x = from.x + STEM - 4;
  return [
    { x, y: bottomOf(from) },
    { x, y: end.y },
    { x: to.x, y: end.y },
  ];
}
