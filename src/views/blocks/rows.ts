import type { Multimap } from "../../domain/multimap";
import type { Rect } from "../canvas/geometry";
import type { Box } from "../canvas/scene";

/** Between blocks side by side, between rows with and without arrows, and inside a frame. */
export const GAP = { beside: 18, arrows: 34, plain: 12, padding: 12 };

/** A block with all that is inside it. */
export const extentOf = (box: Box): Rect => box.frame ?? box;

/** Among siblings, which wait for which. */
export interface Order {
  readonly before: Multimap<Box, Box>;
  readonly after: Multimap<Box, Box>;
}

export function widthOf(row: readonly Box[]): number {
  return row.reduce((sum, box) => sum + extentOf(box).width + GAP.beside, -GAP.beside);
}

/** Siblings from the top down: each below all that it waits for, and those without arrows wherever there is room. */
export function intoRows(siblings: readonly Box[], order: Order, aspect: number): Box[][] {
  const isLinked = (box: Box): boolean => order.before.get(box).length + order.after.get(box).length > 0;
  const rows = layers(siblings.filter(isLinked), order);
  const widths = rows.map(widthOf);
  const area = siblings.map(extentOf).reduce((sum, { width, height }) => sum + width * (height + GAP.plain), 0);
  const limit = widths.reduce((a, b) => Math.max(a, b), Math.sqrt(area * aspect));

  let at = 0;
  for (const box of siblings) {
    if (isLinked(box)) continue;
    const room = extentOf(box).width + GAP.beside;
    while (rows[at] && (widths[at] ?? 0) + 0.75 * room > limit) at++;
    (rows[at] ??= []).push(box);
    widths[at] = (widths[at] ?? 0) + room;
  }
  // The rows below keep the order of what they wait for, which spares crossings.
  rows[0]?.sort((a, b) => a.index - b.index);
  return rows;
}

function layers(boxes: readonly Box[], { before, after }: Order): Box[][] {
  const rows: Box[][] = [];
  const rowOf = new Map<Box, number>();
  const waits = new Map(boxes.map((box) => [box, before.get(box).length]));
  const queue = boxes.filter((box) => waits.get(box) === 0);
  const place = (box: Box): void => {
    if (rowOf.has(box)) return;
    const row = before.get(box).reduce((most, each) => Math.max(most, (rowOf.get(each) ?? -1) + 1), 0);
    rowOf.set(box, row);
    (rows[row] ??= []).push(box);
    for (const next of after.get(box)) {
      const left = (waits.get(next) ?? 0) - 1;
      waits.set(next, left);
      if (left === 0) queue.push(next);
    }
  };
  // Two blocks can each wait for a part of the other. The first of such a circle is placed as if it waited for nothing.
  let done = 0;
  for (const box of boxes) {
    for (; done < queue.length; done++) place(queue[done] as Box);
    place(box);
  }
  return rows;
}
