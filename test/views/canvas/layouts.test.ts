import fc from "fast-check";
import { expect, test } from "vitest";
import { layOutBlocks } from "../../../src/views/blocks/block-layout";
import { initialFolds } from "../../../src/views/canvas/initial-folds";
import { boundsOf, contains, expandRect, overlaps } from "../../../src/views/canvas/geometry";
import { flattenBoxes, linesIn } from "../../../src/views/canvas/scene";
import { buildBoxTree, type TreeRules } from "../../../src/views/canvas/box-tree";
import { lineCounterFor } from "../../../src/views/content/line-count";
import { layOutTree } from "../../../src/views/wbs/tree-layout";
import { planOf } from "../../support/plan";
import { link } from "../../support/vault";

const lines = lineCounterFor(() => 7);
const treeOf = (nodes, isFolded: TreeRules["isFolded"] = () => false) =>
  buildBoxTree(planOf(nodes).plan, undefined, {
    isHidden: () => false,
    matches: undefined,
    isFolded,
    insertionPoint: undefined,
    titleLines: { leaf: lines, parent: lines },
  });

/** Any hand-written plan, with dependency loops and all. */
const anyTree = fc
  .array(
    fc.record({ parent: fc.nat(), on: fc.array(fc.nat(), { maxLength: 2 }), long: fc.boolean(), fold: fc.nat(6) }),
    { minLength: 1, maxLength: 40, size: "max" },
  )
  .map((nodes) => {
    const title = (at: number) =>
      `Part ${at}${nodes[at].long ? " with a title that is long enough for three lines or so" : ""}`;
    const notes = nodes.map(({ parent, on }, at) => [
      title(at),
      {
        type: "task",
        ...(parent % (at + 4) < at && { parent: link(title(parent % (at + 4))) }),
        depends_on: on.map((other) => link(title(other % nodes.length))),
      },
    ]);
    return () => treeOf(Object.fromEntries(notes), (node) => nodes[Number(node.title.split(" ")[1])].fold === 0);
  });

const LAYOUTS = {
  "top-down": (root) => layOutTree(root, "down"),
  "left to right": (root) => layOutTree(root, "right"),
  "of blocks": layOutBlocks,
};

test.each(Object.entries(LAYOUTS))("in the layout %s no card or line runs over a card", (_name, layOut) => {
  fc.assert(
    fc.property(anyTree, (tree) => {
      const { boxes, lines } = layOut(tree());
      const hitBy = (area) => boxes.filter((box) => overlaps(expandRect(box, -1), area)).map(({ item }) => item.title);
      for (const box of boxes) {
        expect(hitBy(box)).toEqual([box.item.title]);
        if (box.parent?.frame) expect(contains(box.parent.frame, box.frame ?? box)).toBe(true);
      }
      for (const { points } of lines) {
        expect(points.slice(1).flatMap((point, at) => hitBy(boundsOf([points[at], point])))).toEqual([]);
      }
    }),
    { seed: 4, numRuns: 150 },
  );
});

test("a block stands below what it waits for, and a folded one takes over the arrows inside it", () => {
  const nodes = {
    Sales: { type: "epic" },
    Cart: { parent: link("Sales"), depends_on: [link("Shelves")] },
    Payment: { parent: link("Sales"), depends_on: [link("Shelves"), link("Cart")] },
    Shelves: { type: "epic" },
  };
  const { lines } = layOutBlocks(treeOf(nodes, () => true));
  expect(lines.map(({ from, to, dependencies }) => [from.item.title, to.item.title, dependencies.length])).toEqual([
    ["Shelves", "Sales", 2],
  ]);
  expect(lines[0].to.y).toBeGreaterThan(lines[0].from.y);
});

test("of the lines to many children, only those in sight and one each way are drawn", () => {
  const children = Array.from({ length: 500 }, (_, at) => [`Item ${at}`, { type: "epic", order: at }]);
  const scene = layOutTree(treeOf(Object.fromEntries(children)), "right");
  const area = expandRect(scene.root, 300);
  const inSight = scene.boxes.filter((box) => box.parent && overlaps(box, area));
  expect(linesIn(scene, area).length).toBe(inSight.length + 2);
});

test("a small plan opens whole, and a large one with finished work and then deep levels folded", () => {
  const cardsAtFirst = (epics: number, done: number) => {
    const nodes = {};
    for (let epic = 0; epic < epics; epic++) {
      nodes[`Epic ${epic}`] = { type: "epic" };
      for (let task = 0; task < 9; task++) {
        nodes[`Task ${epic}.${task}`] = { parent: link(`Epic ${epic}`), status: epic < done ? "done" : "todo" };
      }
    }
    return (
      flattenBoxes(
        treeOf(
          nodes,
          initialFolds(planOf(nodes).plan.roots, () => false),
        ),
      ).length - 1
    );
  };
  expect([cardsAtFirst(5, 2), cardsAtFirst(12, 8), cardsAtFirst(12, 0)]).toEqual([50, 12 + 4 * 9, 12]);
});
