import type { Multimap } from "../../domain/multimap";
import type { Rect } from "../canvas/geometry";
import type { Box } from "../canvas/scene";

/** Spacing in pixels: between neighbouring blocks, between rows with and without arrows, and inside a frame. */
export const GAP = { beside: 18, arrows: 34, plain: 12, padding: 12 };

/** A block's bounds, including its children. */
export const extentOf = (box: Box): Rect => box.frame ?? box;

/** For each box, the siblings that it depends on (`before`) and that depend on it (`after`). */
export interface SiblingDependencies {
  readonly before: Multimap<Box, Box>;
  readonly after: Multimap<Box, Box>;
}

const widthWithGap = (box: Box): number => extentOf(box).width + GAP.beside;
const rowWidth = (row: readonly Box[]): number => row.reduce((sum, box) => sum + widthWithGap(box), 0);

/**
 * Packs siblings into rows and sets each one's `x`. A block goes below everything it depends on. Unconnected groups go
 * side by side while there is room, and blocks without arrows fill the remaining space.
 */
export function packIntoRows(siblings: readonly Box[], dependencyGraph: SiblingDependencies, aspect: number): Box[][] {
  const groups = connectedGroups(siblings, dependencyGraph).map((group) => {
    const rows = topologicalLayers(group, dependencyGraph);
    return { rows, width: rows.reduce((max, row) => Math.max(max, rowWidth(row)), 0) };
  });
  const area = siblings.reduce((sum, box) => sum + widthWithGap(box) * (extentOf(box).height + GAP.arrows), 0);
  const limit = groups.reduce((max, { width }) => Math.max(max, width), Math.sqrt(area * aspect));
  const fits = (x: number, width: number): boolean => x === 0 || x + 0.75 * width <= limit;

  const rows: Box[][] = [];
  const endOf = (row: readonly Box[] = [], last = row.at(-1)): number => (last ? last.x + widthWithGap(last) : 0);
  let [left, top] = [0, 0];
  // Sorting by depth puts groups of similar height side by side, which wastes the least space.
  for (const group of groups.sort((a, b) => b.rows.length - a.rows.length)) {
    if (!fits(left, group.width)) [left, top] = [0, rows.length];
    group.rows.forEach((members, at) => {
      const row = (rows[top + at] ??= []);
      let rest = rowWidth(members);
      for (const box of members) {
        // Places a block directly below its dependencies, if there is room.
        const wanted = Math.min(dependencyGraph.before.get(box).at(-1)?.x ?? 0, left + group.width - rest);
        box.x = Math.max(left, endOf(row), wanted);
        rest -= widthWithGap(box);
        row.push(box);
      }
    });
    left += group.width;
  }
  let at = 0;
  for (const box of siblings.filter((each) => neighboursOf(each, dependencyGraph).length === 0)) {
    while (!fits(endOf(rows[at]), widthWithGap(box))) at++;
    box.x = endOf(rows[at]);
    (rows[at] ??= []).push(box);
  }
  return rows;
}

const neighboursOf = (box: Box, { before, after }: SiblingDependencies): Box[] => [
  ...before.get(box),
  ...after.get(box),
];

/** The groups of siblings that are connected by arrows, in the plan's order. */
function connectedGroups(siblings: readonly Box[], dependencyGraph: SiblingDependencies): Box[][] {
  const groups: Box[][] = [];
  const grouped = new Set<Box>();
  for (const first of siblings) {
    if (grouped.has(first)) continue;
    const group = new Set([first]);
    for (const box of group) {
      grouped.add(box);
      for (const next of neighboursOf(box, dependencyGraph)) group.add(next);
    }
    if (group.size > 1) groups.push([...group].sort((a, b) => a.index - b.index));
  }
  return groups;
}

function topologicalLayers(boxes: readonly Box[], { before, after }: SiblingDependencies): Box[][] {
  const rows: Box[][] = [];
  const rowOf = new Map<Box, number>();
  const unplacedDependencies = new Map(boxes.map((box) => [box, before.get(box).length]));
  const queue = boxes.filter((box) => unplacedDependencies.get(box) === 0);
  const place = (box: Box): void => {
    if (rowOf.has(box)) return;
    const row = before.get(box).reduce((max, each) => Math.max(max, (rowOf.get(each) ?? -1) + 1), 0);
    rowOf.set(box, row);
    (rows[row] ??= []).push(box);
    for (const next of after.get(box)) {
      const left = (unplacedDependencies.get(next) ?? 0) - 1;
      unplacedDependencies.set(next, left);
      if (left === 0) queue.push(next);
    }
  };
  // Two blocks can each depend on a part of the other. The first block of such a cycle is placed regardless.
  let done = 0;
  for (const box of boxes) {
    for (; done < queue.length; done++) place(queue[done] as Box);
    place(box);
  }
  return rows;
}
