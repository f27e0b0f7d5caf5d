import { isClosed } from "../../domain/life-cycle/status-traits";
import type { PlanNode } from "../../domain/plan/node";
import type { Status } from "../../domain/vocabulary";
import { clip } from "../text-format";

/** More than can fit in the context. */
const MOST_ROWS = 520;
const OPEN_ROOTS = 30;
const CLOSED_ROOTS = 15;
const SIBLINGS = 12;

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

/** The most relevant part of a tree, in tree order. `active` is where work is going on, is stuck or comes next. */
export function outlineOf(roots: readonly PlanNode[], active: readonly PlanNode[]): OutlineRow[] {
  const top = roots[0]?.parent;
  const ranks = new Map<PlanNode, number>();
  const reveal = (node: PlanNode): void => {
    if (ranks.has(node) || ranks.size >= MOST_ROWS) return;
    if (node.parent && node.parent !== top) reveal(node.parent);
    if (ranks.size < MOST_ROWS) ranks.set(node, ranks.size);
  };
  const isOpen = (node: PlanNode): boolean => !isClosed(node.status);
  const revealSome = (nodes: readonly PlanNode[], wanted: (node: PlanNode) => boolean, most = MOST_ROWS): void => {
    let left = most;
    for (const node of nodes) {
      if (left === 0 || ranks.size >= MOST_ROWS) return;
      if (!wanted(node)) continue;
      reveal(node);
      left--;
    }
  };

  revealSome(active, (node) => node !== top);
  const onPath = [...ranks.keys()];
  revealSome(roots, isOpen, OPEN_ROOTS);
  revealSome(roots, (node) => !isOpen(node), CLOSED_ROOTS);
  for (const node of onPath) revealSome(node.children, () => true, SIBLINGS);
  // A map's keys are visited as they are added, so each pass goes breadth first.
  for (const wanted of [isOpen, () => true]) {
    revealSome(roots, wanted);
    for (const node of ranks.keys()) if (ranks.size < MOST_ROWS) revealSome(node.children, wanted);
  }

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
