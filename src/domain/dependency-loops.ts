import type { PlanNode } from "./plan/node";
import { byPath } from "./plan/order";
import { memoizeByVersion } from "./plan/plan";

/**
 * Work starts after its parent may start and its dependencies have finished; it finishes after it has started and
 * its children have finished. A loop is a circle among these moments, so it may run through ancestors.
 */
interface Moment {
  readonly node: PlanNode;
  readonly isFinish: boolean;
  /** How many of the moments before this one have been tried. */
  tried: number;
}

function nextBefore(moment: Moment): Moment | undefined {
  const { node, isFinish } = moment;
  const at = moment.tried++;
  if (at === 0) {
    const start = isFinish ? node : node.parent;
    return start ? { node: start, isFinish: false, tried: 0 } : nextBefore(moment);
  }
  const finish = (isFinish ? node.children : node.dependsOn)[at - 1];
  return finish && { node: finish, isFinish: true, tried: 0 };
}

const CLEARED = -1;
const MOST_LOOPS = 50;

/** Loops that can be reached from the given nodes, each as its nodes in the order that they wait on each other. */
export function loopsFrom(nodes: Iterable<PlanNode>): PlanNode[][] {
  // A moment's place on the path while it is on it.
  const starts = new Map<PlanNode, number>();
  const finishes = new Map<PlanNode, number>();
  const placesOf = (moment: Moment): Map<PlanNode, number> => (moment.isFinish ? finishes : starts);
  const loops: PlanNode[][] = [];

  for (const node of nodes) {
    if (finishes.has(node)) continue;
    finishes.set(node, 0);
    const path: Moment[] = [{ node, isFinish: true, tried: 0 }];
    for (let last = path.at(-1); last && loops.length < MOST_LOOPS; last = path.at(-1)) {
      const next = nextBefore(last);
      if (!next) {
        placesOf(last).set(last.node, CLEARED);
        path.pop();
        continue;
      }
      const place = placesOf(next).get(next.node);
      if (place === undefined) placesOf(next).set(next.node, path.push(next) - 1);
      else if (place !== CLEARED) loops.push([...new Set(path.slice(place).map((moment) => moment.node))]);
    }
  }
  return loops;
}

export const dependencyLoops = memoizeByVersion((plan) => {
  // Every loop passes through a node that something depends on.
  const prerequisites = plan.nodes.filter((node) => node.dependants.length > 0);
  return loopsFrom(prerequisites).length === 0 ? [] : loopsFrom(prerequisites.sort(byPath));
}, "shapeVersion");

export function describeLoop(loop: readonly PlanNode[]): string {
  const titles = loop.map((node) => node.title);
  const shown = titles.length > 8 ? [...titles.slice(0, 6), `${titles.length - 6} more`] : titles;
  return [...shown, titles[0]].join(" → ");
}
