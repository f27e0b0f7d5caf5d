import type { PlanNode } from "./plan/node";
import { byPath } from "./plan/order";
import { memoizeByVersion } from "./plan/plan";

/**
 * Each node is two vertices of a graph: its start and its finish. A start waits for the parent's start and the
 * dependencies' finishes. A finish waits for the node's start and its children's finishes. A loop is a cycle in this
 * graph, so it may run through ancestors.
 */
interface Vertex {
  readonly node: PlanNode;
  readonly isFinish: boolean;
  /** How many of its predecessors have been visited. */
  tried: number;
}

function nextPredecessor(vertex: Vertex): Vertex | undefined {
  const { node, isFinish } = vertex;
  const at = vertex.tried++;
  if (at === 0) {
    const start = isFinish ? node : node.parent;
    return start ? { node: start, isFinish: false, tried: 0 } : nextPredecessor(vertex);
  }
  const finish = (isFinish ? node.children : node.dependsOn)[at - 1];
  return finish && { node: finish, isFinish: true, tried: 0 };
}

const VISITED = -1;
const MAX_LOOPS = 50;

/** Loops that can be reached from the given nodes, each as its nodes in the order that they wait on each other. */
export function loopsFrom(nodes: Iterable<PlanNode>): PlanNode[][] {
  // Each vertex's index on the current path, or VISITED once it has left the path.
  const starts = new Map<PlanNode, number>();
  const finishes = new Map<PlanNode, number>();
  const indexesOf = (vertex: Vertex): Map<PlanNode, number> => (vertex.isFinish ? finishes : starts);
  const loops: PlanNode[][] = [];

  for (const node of nodes) {
    if (finishes.has(node)) continue;
    finishes.set(node, 0);
    const path: Vertex[] = [{ node, isFinish: true, tried: 0 }];
    for (let last = path.at(-1); last && loops.length < MAX_LOOPS; last = path.at(-1)) {
      const next = nextPredecessor(last);
      if (!next) {
        indexesOf(last).set(last.node, VISITED);
        path.pop();
        continue;
      }
      const index = indexesOf(next).get(next.node);
      if (index === undefined) indexesOf(next).set(next.node, path.push(next) - 1);
      else if (index !== VISITED) loops.push([...new Set(path.slice(index).map((vertex) => vertex.node))]);
    }
  }
  return loops;
}

export const dependencyLoops = memoizeByVersion((plan) => {
  // Every loop passes through a node that something depends on.
  const prerequisites = plan.nodes.filter((node) => node.dependants.length > 0);
  return loopsFrom(prerequisites).length === 0 ? [] : loopsFrom(prerequisites.sort(byPath));
}, "shapeVersion");

/** The arrows point as they do in the views and on a canvas, which is against the order of `loop`. */
export function describeLoop(loop: readonly PlanNode[]): string {
  const titles = [...loop.slice(0, 1), ...loop.slice(1).reverse()].map((node) => node.title);
  const shown = titles.length > 8 ? [...titles.slice(0, 6), `${titles.length - 6} more`] : titles;
  return `${[...shown, titles[0]].join(" → ")} (each arrow points to the one that waits)`;
}
