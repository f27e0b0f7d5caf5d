import { loopsFrom } from "../../domain/dependency-loops";
import { sameList } from "../../domain/multimap";
import { supersededChain } from "../../domain/overrides";
import { NODE, REQUIREMENT, type Item } from "../../domain/plan/item";
import { fitsUnder, levelBelow, type PlanNode } from "../../domain/plan/node";
import { byPath } from "../../domain/plan/order";
import type { NoteKey } from "../../domain/properties/tables";
import { linksOf, type Link } from "./file-version";
import { SIDES, type MatchedFile } from "./match-files";
import type { PlanMerge } from "./plan-merge";

/** Opens the loops, and corrects the levels, that only the two sides' changes together have made wrong. */
export function repairTree(merge: PlanMerge): void {
  const shapeOf = (file: MatchedFile, side: "local" | "remote"): unknown[] => {
    const { links = [], note } = file[side] ?? {};
    return [
      note?.type === "node" ? note.level : note?.type,
      ...links.flatMap(({ property, path }) => [property, merge.pathAfter(side, path)]),
    ];
  };
  const reshaped = merge
    .items()
    .flatMap(([item, file]) => (sameList(shapeOf(file, "local"), shapeOf(file, "remote")) ? [] : item));
  const nodes = reshaped.filter(NODE.has);
  openLoops(merge, "parent", () => nodes.map(parentLoopOf));
  for (const node of nodes.toSorted((a, b) => a.depth - b.depth)) correctLevels(merge, node);
  openLoops(merge, "depends_on", () => loopsFrom(nodes));
  openLoops(merge, "supersedes", () =>
    reshaped
      .filter(REQUIREMENT.has)
      .map((rule) => [...supersededChain(rule)].filter((each) => supersededChain(each).has(rule))),
  );
}

function parentLoopOf(node: PlanNode): PlanNode[] {
  const above = new Set<PlanNode>();
  for (let next = node.namedParent; next && !above.has(next); next = next.namedParent) above.add(next);
  return above.has(node) ? [...above] : [];
}

interface Edge extends Link {
  readonly from: Item;
  readonly to: Item;
}

/** Takes one link of the `key` out of each loop, and asks about it. A loop that one side had is that side's problem. */
function openLoops(merge: PlanMerge, key: NoteKey, findLoops: () => (readonly Item[])[]): void {
  const tried = new Set<string>();
  const nameOf = ({ from, to }: Edge): string => `${from.path}\n${to.path}`;
  const sidesWith = ({ from, property, to }: Edge): number =>
    SIDES.filter((side) => merge.hadLink(side, from, property, to)).length;
  const edgeToDrop = (loop: readonly Item[]): Edge | undefined => {
    const members = new Set(loop);
    const edges = loop.toSorted(byPath).flatMap((from) =>
      linksOf(merge.overlay.planAround(from.path)!, from).flatMap((link) => {
        const to =
          link.path && (link.property === key || link.property === "parent")
            ? merge.overlay.itemAt(link.path)
            : undefined;
        return to && members.has(to) ? { ...link, from, to } : [];
      }),
    );
    if (SIDES.some((side) => edges.every(({ from, property, to }) => merge.hadLink(side, from, property, to))))
      return undefined;
    const isOnLoop = ({ from, to }: Edge): boolean => loop[(loop.indexOf(from) + 1) % loop.length] === to;
    const cost = (edge: Edge): number => 4 * Number(!isOnLoop(edge)) + sidesWith(edge);
    return edges
      .filter((edge) => edge.property === key && !tried.has(nameOf(edge)))
      .sort((a, b) => cost(a) - cost(b))[0];
  };

  for (let isChanged = true; isChanged;) {
    isChanged = findLoops().some((loop) => {
      const edge = edgeToDrop(loop);
      if (!edge) return false;
      tried.add(nameOf(edge));
      const { from, to, target } = edge;
      // A move is taken back, so the node goes to where the other side has it.
      const parents = SIDES.map((side) =>
        merge.pathAfter(
          side,
          merge.fileAt(from.path)?.[side]?.links.find(({ property }) => property === "parent")?.path,
        ),
      );
      const path = key === "parent" ? parents.find((each) => each && !tried.has(`${from.path}\n${each}`)) : undefined;
      if (merge.overlay.relink(from, key, { target, path }))
        merge.conflicts.add(from.path, {
          kind: "loop",
          key,
          dropped: to.title,
          loop: loop.map(({ title }) => title).sort(),
        });
      return true;
    });
  }
}

/** As a move does: a node whose level doesn't fit gets the one below its parent's. */
function correctLevels(merge: PlanMerge, node: PlanNode): void {
  const { project, levels } = merge.overlay.planAround(node.path)!;
  const correct = (each: PlanNode): boolean => {
    const { parent, level } = each;
    const fits = levels.includes(level) && (!parent || fitsUnder(levels, level, parent.level));
    if (fits || SIDES.some((side) => hadLevelAndPlace(merge, side, each, project))) return false;
    const type = levelBelow(levels, parent);
    if (merge.overlay.set(each, { type })) merge.adjustments.push({ kind: "level", path: each.path, value: type });
    return true;
  };
  correct(node);
  const parents = [node];
  for (const { children } of parents)
    parents.push(...[...children].filter((child) => correct(child) || child.note.level === undefined));
}

/** Whether one side already had this node, on this level, under this parent on its level. */
function hadLevelAndPlace(merge: PlanMerge, side: "local" | "remote", node: PlanNode, project: Item): boolean {
  const levelsOf = (note: Item["note"] | undefined): string | undefined =>
    note?.type === "node" ? String(note.level) : note?.type === "project" ? note.levels.join() : undefined;
  const isSame = ({ path, note }: Item): boolean => {
    const file = merge.fileAt(path);
    return file ? levelsOf(file[side]?.note) === levelsOf(note) : !merge.overlay.contents.has(path);
  };
  // A parent without a `type` has its level from those above it.
  const hadPlace = (each: PlanNode): boolean => {
    const { parent } = each;
    if (!parent)
      return SIDES.every((any) => !merge.fileAt(each.path)?.[any]?.links.some(({ property }) => property === "parent"));
    return (
      isSame(parent) &&
      merge.hadLink(side, each, "parent", parent) &&
      (parent.note.level !== undefined || hadPlace(parent))
    );
  };
  return isSame(node) && isSame(project) && hadPlace(node);
}
