import { NODE, type Item } from "../../domain/plan/item";
import type { PlanNode } from "../../domain/plan/node";
import type { Plan } from "../../domain/plan/plan";
import { matchesIn } from "../navigation/search";
import { cardSize, type TitleLines } from "./card-size";
import type { Box } from "./scene";

/** Where a new node will go, while its title is being typed. Both fields are `Item.ref`s. */
export interface InsertionPoint {
  readonly parent: string;
  /** The sibling to insert after. Without it, the node goes last. */
  readonly after?: string;
}

export const NEW_KEY = "new";

export interface TreeRules {
  readonly isHidden: (node: PlanNode) => boolean;
  readonly matches: ((node: PlanNode) => boolean) | undefined;
  readonly isFolded: (node: PlanNode, depth: number) => boolean;
  readonly insertionPoint: InsertionPoint | undefined;
  readonly titleLines: TitleLines;
}

/** The part of the plan that is shown, as boxes that have no position yet. */
export function buildBoxTree(plan: Plan, focus: PlanNode | undefined, rules: TreeRules): Box {
  const { isHidden, matches, isFolded, insertionPoint, titleLines } = rules;
  const search = matches && matchesIn(focus ? [focus] : plan.roots, matches, isHidden);
  const isShown = (node: PlanNode): boolean => (search ? search.withAncestors.has(node) : !isHidden(node));

  const boxFor = (item: Item | undefined, parent: Box | undefined, index: number): Box => {
    const node = item && NODE.has(item) ? item : undefined;
    const key = item?.ref ?? NEW_KEY;
    const depth = parent ? parent.depth + 1 : 0;
    const all = node?.children ?? (item ? plan.roots : []);
    const shown = all.length > 0 ? all.filter(isShown) : [];
    const isInsertingHere = insertionPoint?.parent === key;
    const folded = node && parent && isFolded(node, depth) && !isInsertingHere ? shown.length : 0;
    const isContext = search !== undefined && node !== undefined && !search.found.has(node);
    const { width, height } = cardSize(item?.title ?? "", shown.length > 0 || isInsertingHere, titleLines);
    const box: Box = {
      key,
      item,
      node,
      parent,
      index,
      depth,
      children: [],
      folded,
      isContext,
      x: 0,
      y: 0,
      width,
      height,
      isInRow: false,
      frame: undefined,
    };
    const below: (PlanNode | undefined)[] = folded ? [] : shown;
    if (isInsertingHere)
      below.splice(shown.findIndex(({ ref }) => ref === insertionPoint.after) + 1 || shown.length, 0, undefined);
    for (const child of below) box.children.push(boxFor(child, box, box.children.length));
    return box;
  };
  return boxFor(focus ?? plan.project, undefined, 0);
}
