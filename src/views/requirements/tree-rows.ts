import type { PlanNode } from "../../domain/plan/node";
import type { Plan } from "../../domain/plan/plan";
import type { TreeEntry } from "../input/keys";

export interface TreeRow extends TreeEntry<TreeRow> {
  /** Undefined for the project's row. */
  readonly node: PlanNode | undefined;
  readonly depth: number;
}

/** The visible rows. The first is the project or the focused node, and is always open. */
export function treeRows(
  plan: Plan,
  focus: PlanNode | undefined,
  isOpen: (node: PlanNode, depth: number) => boolean,
  isShown: (node: PlanNode) => boolean,
): TreeRow[] {
  const rows: TreeRow[] = [];
  const add = (node: PlanNode | undefined, parent: TreeRow | undefined, depth: number): void => {
    const children = (node ? node.children : plan.roots).filter(isShown);
    const open = children.length === 0 ? undefined : !node || !parent || isOpen(node, depth);
    const row = { node, parent, depth, open };
    rows.push(row);
    if (open) for (const child of children) add(child, row, depth + 1);
  };
  add(focus, undefined, 0);
  return rows;
}
