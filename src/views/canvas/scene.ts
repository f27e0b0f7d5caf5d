import type { Item } from "../../domain/plan/item";
import type { PlanNode } from "../../domain/plan/node";
import type { Point } from "../input/drag-preview";
import { bottomOf, boundsOf, overlaps, rightOf, type Rect } from "./geometry";

/** A card: one place in the tree as it is shown. A layout gives it its position. */
export interface Box extends Rect {
  readonly key: string;
  /** The node or the project. None while a new node's title is being typed. */
  readonly item: Item | undefined;
  readonly node: PlanNode | undefined;
  readonly parent: Box | undefined;
  /** Among its parent's children. */
  readonly index: number;
  readonly depth: number;
  readonly children: Box[];
  /** How many children a fold hides. */
  readonly folded: number;
  /** Shown only as the way to something that the filter matches. */
  readonly isContext: boolean;
  /** Its siblings stand beside it, not below it. */
  isInRow?: boolean;
  /** The whole block, for a card that heads one with its children inside. */
  frame?: Rect;
}

/** A connector or an arrow, through its corners. */
export interface Line {
  readonly from: Box;
  readonly to: Box;
  readonly points: readonly Point[];
  /** A class of the stylesheet in line-style.ts. */
  readonly look: "branch" | "waiting" | "met";
}

export interface Scene {
  readonly root: Box;
  /** Those that are drawn, in tree order. */
  readonly boxes: readonly Box[];
  readonly byKey: ReadonlyMap<string, Box>;
  readonly lines: readonly Line[];
  readonly bounds: Rect;
}

export function sceneOf(root: Box, boxes: readonly Box[], lines: readonly Line[]): Scene {
  const byKey = new Map<string, Box>();
  for (const box of boxes) byKey.set(box.key, box);
  return { root, boxes, byKey, lines, bounds: boundsOf([root.frame ?? root, boundsOf(boxes)]) };
}

export function boxesFrom(box: Box, into: Box[] = []): Box[] {
  into.push(box);
  for (const child of box.children) boxesFrom(child, into);
  return into;
}

/** The lines that show in an area. Of the many that leave it from one box, one for each direction stands for all. */
export function linesIn({ lines }: Scene, area: Rect): Line[] {
  const directions = new Map<Box, Set<number>>();
  const side = (at: number, low: number, high: number): number => (at < low ? 0 : at > high ? 2 : 1);
  return lines.filter(({ from, to, points }) => {
    if (overlaps(to, area)) return true;
    if (!points.some((point, at) => crosses(points[at - 1] ?? point, point, area))) return false;
    const direction = 3 * side(to.x, area.x, rightOf(area)) + side(to.y, area.y, bottomOf(area));
    const taken = directions.get(from) ?? new Set();
    return !taken.has(direction) && directions.set(from, taken.add(direction));
  });
}

function crosses(a: Point, b: Point, area: Rect): boolean {
  return (
    Math.max(a.x, b.x) >= area.x &&
    Math.min(a.x, b.x) <= rightOf(area) &&
    Math.max(a.y, b.y) >= area.y &&
    Math.min(a.y, b.y) <= bottomOf(area)
  );
}
