import type { PlanNode } from "../../domain/plan/node";
import type { Plan } from "../../domain/plan/plan";
import type { TreeEntry } from "../input/keys";
import { hasOutline, outlineOf, type Twig } from "./note-outline";

export interface MindMapState {
  /** How many levels are unfolded, where `folds` doesn't say. */
  levels: number;
  /** Whether a node is open, by its ref. */
  folds: Record<string, boolean>;
  /** The index of a child whose page shows, by the parent's ref. */
  pages: Record<string, number>;
}

/** One label of the map. With none of `node`, `html` and `more`, it is the project. */
export interface Branch extends TreeEntry<Branch> {
  readonly key: string;
  readonly children: Branch[];
  readonly node?: PlanNode;
  readonly html?: string;
  /** Stands for the siblings that don't show, and turns to them. */
  readonly more?: { readonly text: string; readonly start: number };
}

/** markmap draws every label that isn't folded, so a long list of children shows a page at a time. */
const pageOf = ({ length }: readonly PlanNode[]): number => (length > 40 ? 25 : 40);
const firstPage = (nodes: readonly PlanNode[]): PlanNode[] => nodes.slice(0, pageOf(nodes));

/** The children of a node, or of the project, that a search leaves. */
export type ChildrenOf = (node: PlanNode | undefined) => readonly PlanNode[];

/** What shows, in tree order. */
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
  const addTwigs = (parent: Branch, twigs: readonly Twig[], path: string): void =>
    twigs.forEach(({ content, children }, at) => {
      const key = `${path}.${at} ${content}`;
      const open = children.length > 0 ? (folds[key] ?? true) : undefined;
      const branch = add(parent, { key, html: content, open });
      if (open) addTwigs(branch, children, `${path}.${at}`);
    });
  const addNode = (parent: Branch | undefined, node: PlanNode | undefined, depth: number): void => {
    const key = (node ?? plan.project).ref;
    const children = childrenOf(node);
    const hasTwigs = node !== undefined && node.children.length === 0 && hasOutline(node.note);
    const open =
      children.length > 0 || hasTwigs ? (folds[key] ?? (!parent || (!hasTwigs && depth < levels))) : undefined;
    const branch = add(parent, { key, node, open });
    if (!open) return;
    if (hasTwigs) return addTwigs(branch, outlineOf(node.note), key);

    const wanted = pages[key] ?? 0;
    const page = pageOf(children);
    const start = wanted < children.length ? wanted - (wanted % page) : 0;
    const rest = children.length - start - page;
    if (start > 0) add(branch, { key: `${key} <`, more: { text: `${start} before`, start: start - page } });
    for (const child of children.slice(start, start + page)) addNode(branch, child, depth + 1);
    if (rest > 0) add(branch, { key: `${key} >`, more: { text: `${rest} more`, start: start + page } });
  };
  addNode(undefined, focus, 0);
  return branches;
}

/** How many levels can be unfolded with at most `room` labels in the last, but at least one. */
export function levelsWithin(childrenOf: ChildrenOf, focus: PlanNode | undefined, room: number): number {
  let levels = 1;
  let tips = firstPage(childrenOf(focus));
  while (tips.some((node) => childrenOf(node).length > 0)) {
    tips = tips.flatMap((node) => (childrenOf(node).length > 0 ? firstPage(childrenOf(node)) : node));
    if (tips.length > room) break;
    levels++;
  }
  return levels;
}

/** The folds and pages with which a node shows. */
export function showing(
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
