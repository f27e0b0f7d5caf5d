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

const roomFor = (box: Box): number => extentOf(box).width + GAP.beside;
const roomForAll = (row: readonly Box[]): number => row.reduce((sum, box) => sum + roomFor(box), 0);

/**
 * Siblings from the top down, each with its `x`. A block is below all that it waits for.
 * Groups that no arrow joins stand side by side as far as there is room, and lone blocks fill up the rows.
 */
export function intoRows(siblings: readonly Box[], order: Order, aspect: number): Box[][] {
  const groups = groupsIn(siblings, order).map((group) => {
    const rows = layers(group, order);
    return { rows, width: rows.reduce((most, row) => Math.max(most, roomForAll(row)), 0) };
  });
  const area = siblings.reduce((sum, box) => sum + roomFor(box) * (extentOf(box).height + GAP.arrows), 0);
  const limit = groups.reduce((most, { width }) => Math.max(most, width), Math.sqrt(area * aspect));
  const fits = (x: number, width: number): boolean => x === 0 || x + 0.75 * width <= limit;

  const rows: Box[][] = [];
  const endOf = (row: readonly Box[] = [], last = row.at(-1)): number => (last ? last.x + roomFor(last) : 0);
  let [left, top] = [0, 0];
  // Groups of a like depth side by side leave the least room empty.
  for (const group of groups.sort((a, b) => b.rows.length - a.rows.length)) {
    if (!fits(left, group.width)) [left, top] = [0, rows.length];
    group.rows.forEach((members, at) => {
      const row = (rows[top + at] ??= []);
      let rest = roomForAll(members);
      for (const box of members) {
        // Straight below what it waits for, if there is room.
        const wanted = Math.min(order.before.get(box).at(-1)?.x ?? 0, left + group.width - rest);
        box.x = Math.max(left, endOf(row), wanted);
        rest -= roomFor(box);
        row.push(box);
      }
    });
    left += group.width;
  }
  let at = 0;
  for (const box of siblings.filter((each) => neighboursOf(each, order).length === 0)) {
    while (!fits(endOf(rows[at]), roomFor(box))) at++;
    box.x = endOf(rows[at]);
    (rows[at] ??= []).push(box);
  }
  return rows;
}

const neighboursOf = (box: Box, { before, after }: Order): Box[] => [...before.get(box), ...after.get(box)];

/** The sets of siblings that arrows join, in the person's order. */
function groupsIn(siblings: readonly Box[], order: Order): Box[][] {
  const groups: Box[][] = [];
  const grouped = new Set<Box>();
  for (const first of siblings) {
    if (grouped.has(first)) continue;
    const group = new Set([first]);
    for (const box of group) {
      grouped.add(box);
      for (const next of neighboursOf(box, order)) group.add(next);
    }
    if (group.size > 1) groups.push([...group].sort((a, b) => a.index - b.index));
  }
  return groups;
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
