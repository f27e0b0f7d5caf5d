import type { Item } from "../../domain/plan/item";
import type { PlanNode } from "../../domain/plan/node";
import type { Point } from "../input/drag-preview";
import { bottomOf, boundsOf, overlaps, rightOf, type Rect } from "./geometry";

/** The layout box of one card in the visible tree. A layout function sets its position. */
export interface Box extends Rect {
  readonly key: string;
  /** The node or the project. None while a new node's title is being typed. */
  readonly item: Item | undefined;
  readonly node: PlanNode | undefined;
  readonly parent: Box | undefined;
  /** Its position among its parent's children. */
  readonly index: number;
  readonly depth: number;
  readonly children: Box[];
  /** How many children a fold hides. */
  readonly folded: number;
  /** It doesn't match the filter itself, and is shown because a descendant does. */
  readonly isContext: boolean;
  /** Its siblings are laid out horizontally. */
  isInRow?: boolean;
  /** The bounds of the whole block, if this card is the heading of a block that contains its children. */
  frame?: Rect;
}

/** A tree connector or a dependency arrow. `points` are its ends and corners. */
export interface Line {
  readonly from: Box;
  readonly to: Box;
  readonly points: readonly Point[];
  /** A class of the stylesheet in line-style.ts. */
  readonly style: "branch" | "waiting" | "met";
}

export interface Scene {
  readonly root: Box;
  /** The boxes to draw, in tree order. */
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

export function flattenBoxes(box: Box, into: Box[] = []): Box[] {
  into.push(box);
  for (const child of box.children) flattenBoxes(child, into);
  return into;
}

/**
 * The lines to draw in `area`. Lines that leave it from the same box in the same direction overlap, so only one is
 * kept.
 */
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
