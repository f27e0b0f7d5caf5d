import type { PlanNode } from "../../domain/plan/node";
import type { Plan } from "../../domain/plan/plan";
import type { TreeEntry } from "../input/keys";
import { hasOutline, outlineOf, type OutlineItem } from "./note-outline";

export interface MindMapState {
  /** How many levels are unfolded by default. `folds` overrides this for single nodes. */
  levels: number;
  /** Whether a node is open, by its ref. */
  folds: Record<string, boolean>;
  /** For each parent's ref, the index of a child on the page to show. */
  pages: Record<string, number>;
}

/** One label of the map. With none of `node`, `html` and `more`, it is the project. */
export interface Branch extends TreeEntry<Branch> {
  readonly key: string;
  readonly children: Branch[];
  readonly node?: PlanNode;
  /** With a `node`: it and its siblings that match the search, on all pages. None at the root. */
  readonly siblings?: readonly PlanNode[];
  readonly html?: string;
  /** Set on a paging label such as "40 more…". `start` is the index of the first child on the page it opens. */
  readonly more?: { readonly text: string; readonly start: number };
}

/** markmap draws every label that isn't folded, so a long list of children shows a page at a time. */
const pageSizeFor = ({ length }: readonly PlanNode[]): number => (length > 40 ? 25 : 40);
const firstPage = (nodes: readonly PlanNode[]): PlanNode[] => nodes.slice(0, pageSizeFor(nodes));

/** The children of a node, or the project's roots, filtered by the search. */
export type ChildrenOf = (node: PlanNode | undefined) => readonly PlanNode[];

/** The visible branches, in tree order. */
export function branchesOf(
  plan: Plan,
  childrenOf: ChildrenOf,
  focus: PlanNode | undefined,
  { levels, folds, pages }: MindMapState,
): Branch[] {
  const branches: Branch[] = [];
  const add = (parent: Branch | undefined, fields: Pick<Branch, "key"> & Partial<Branch>): Branch => {
    const branch = { open: undefined, ...fields, parent, children: [] };
    parent?.children.push(branch);
    branches.push(branch);
    return branch;
  };
  const addOutlineItems = (parent: Branch, items: readonly OutlineItem[], path: string): void =>
    items.forEach(({ content, children }, at) => {
      const key = `${path}.${at} ${content}`;
      const open = children.length > 0 ? (folds[key] ?? true) : undefined;
      const branch = add(parent, { key, html: content, open });
      if (open) addOutlineItems(branch, children, `${path}.${at}`);
    });
  const addNode = (
    parent: Branch | undefined,
    node: PlanNode | undefined,
    depth: number,
    siblings?: readonly PlanNode[],
  ): void => {
    const key = (node ?? plan.project).ref;
    const children = childrenOf(node);
    const showsOutline = node !== undefined && node.children.length === 0 && hasOutline(node.note);
    const open =
      children.length > 0 || showsOutline ? (folds[key] ?? (!parent || (!showsOutline && depth < levels))) : undefined;
    const branch = add(parent, { key, node, siblings, open });
    if (!open) return;
    if (showsOutline) return addOutlineItems(branch, outlineOf(node), key);

    const wanted = pages[key] ?? 0;
    const page = pageSizeFor(children);
    const start = wanted < children.length ? wanted - (wanted % page) : 0;
    const rest = children.length - start - page;
    if (start > 0) add(branch, { key: `${key} <`, more: { text: `${start} before`, start: start - page } });
    for (const child of children.slice(start, start + page)) addNode(branch, child, depth + 1, children);
    if (rest > 0) add(branch, { key: `${key} >`, more: { text: `${rest} more`, start: start + page } });
  };
  addNode(undefined, focus, 0);
  return branches;
}

/** How many levels can be unfolded with at most `maxLabels` labels in the last, but at least one. */
export function levelsThatFit(childrenOf: ChildrenOf, focus: PlanNode | undefined, maxLabels: number): number {
  let levels = 1;
  let leaves = firstPage(childrenOf(focus));
  while (leaves.some((node) => childrenOf(node).length > 0)) {
    leaves = leaves.flatMap((node) => (childrenOf(node).length > 0 ? firstPage(childrenOf(node)) : node));
    if (leaves.length > maxLabels) break;
    levels++;
  }
  return levels;
}

/** The folds and pages that make `node` visible. */
export function stateRevealing(
  plan: Plan,
  childrenOf: ChildrenOf,
  node: PlanNode,
  state: Partial<MindMapState>,
): Pick<MindMapState, "folds" | "pages"> {
  const [folds, pages] = [{ ...state.folds }, { ...state.pages }];
  for (const each of [node, ...node.ancestors]) {
    const { ref } = each.parent ?? plan.project;
    folds[ref] = true;
    pages[ref] = Math.max(0, childrenOf(each.parent).indexOf(each));
  }
  return { folds, pages };
}
