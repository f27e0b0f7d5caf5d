import { isClosed } from "../../domain/life-cycle/status-traits";
import type { PlanNode } from "../../domain/plan/node";
import type { Status } from "../../domain/vocabulary";
import { clip } from "../text-format";

/** More than can fit in the context. */
const MAX_ROWS = 520;
const MAX_CLOSED_ROWS = 50;
/** How many of a long list come before the rest of the tree. */
const FIRST_OPEN_ROOTS = 30;
const FIRST_SIBLINGS = 12;

export interface OutlineRow {
  readonly id: string;
  readonly title: string;
  readonly status: Status;
  readonly depth: number;
  readonly done: number;
  readonly total: number;
  readonly children: number;
  /** Rows are dropped from the highest rank down, and a parent always ranks before its children. */
  readonly rank: number;
}

/**
 * The most relevant part of a tree, in tree order. `active` is where work is going on, is stuck or comes next.
 * With `foldsFinished`, long lists of finished work are left out even where they would fit.
 */
export function outlineOf(
  roots: readonly PlanNode[],
  active: readonly PlanNode[],
  { foldsFinished }: { foldsFinished: boolean },
): OutlineRow[] {
  const ranks = rankNodes(roots, active, foldsFinished);
  const rows: OutlineRow[] = [];
  const list = (nodes: readonly PlanNode[], depth: number): void => {
    for (const node of nodes) {
      const rank = ranks.get(node);
      if (rank === undefined) continue;
      const { status, done, total } = node.rollUp;
      rows.push({
        id: node.ref,
        title: clip(node.title, 100),
        status,
        depth,
        done,
        total,
        children: node.children.length,
        rank,
      });
      list(node.children, depth + 1);
    }
  };
  list(roots, 0);
  return rows;
}

/** The nodes to show, each with its rank. */
function rankNodes(
  roots: readonly PlanNode[],
  active: readonly PlanNode[],
  foldsFinished: boolean,
): Map<PlanNode, number> {
  const top = roots[0]?.parent;
  const ranks = new Map<PlanNode, number>();
  let closedLeft = foldsFinished ? MAX_CLOSED_ROWS : Infinity;
  const add = (node: PlanNode): void => {
    if (ranks.has(node) || node === top) return;
    if (node.parent) add(node.parent);
    if (node.parent !== top && !ranks.has(node.parent!)) return;
    if (ranks.size < MAX_ROWS && (isOpen(node) || closedLeft-- > 0)) ranks.set(node, ranks.size);
  };
  const open = (nodes: readonly PlanNode[]): PlanNode[] => nodes.filter(isOpen);
  const closed = (nodes: readonly PlanNode[]): PlanNode[] => {
    const all = nodes.filter((node) => !isOpen(node));
    // Of a long list, what tells how the code is divided stays, and single closed issues go.
    return foldsFinished && all.length > FIRST_SIBLINGS
      ? [...new Set([...all.filter(namesFiles), ...all.filter(({ children }) => children.length > 0)])].slice(
          0,
          FIRST_SIBLINGS,
        )
      : all;
  };

  active.forEach(add);
  const onActivePaths = [...ranks.keys()];
  open(roots).slice(0, FIRST_OPEN_ROOTS).forEach(add);
  closed(roots).slice(0, FIRST_SIBLINGS).forEach(add);
  for (const { children } of onActivePaths)
    [...open(children), ...closed(children)].slice(0, FIRST_SIBLINGS).forEach(add);
  // A map's keys are visited as they are added, so each pass goes breadth first.
  for (const select of [open, closed]) {
    select(roots).forEach(add);
    for (const node of ranks.keys()) if (ranks.size < MAX_ROWS) select(node.children).forEach(add);
  }
  return ranks;
}

const isOpen = (node: PlanNode): boolean => !isClosed(node.status);

const namesFiles = (node: PlanNode): boolean => [node, ...node.children].some(({ note }) => note.files.length > 0);
