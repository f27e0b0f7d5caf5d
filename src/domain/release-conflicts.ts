import { allDependencies, isMet } from "./dependencies";
import { isClosed } from "./life-cycle/status-traits";

import type { Release } from "./plan/item";
import { memoizeBySubtree, subtrees, type PlanNode } from "./plan/node";
import { memoizeByVersion } from "./plan/plan";

/** Planned work that depends on something unfinished in a later release or in none, with that dependency. */
export const laterDependencies = memoizeByVersion((plan): ReadonlyMap<PlanNode, PlanNode> => {
  const planned = plan.releases.filter(({ note }) => note.status === "planned");
  const ranks = new Map<Release | undefined, number>(planned.map((release, at) => [release, at]));
  const rankOf = (node: PlanNode): number => ranks.get(node.release) ?? planned.length;
  const latest = new Map<PlanNode, number>();
  const finishRank = (node: PlanNode): number => {
    if (!latest.has(node)) {
      const open = subtrees([node]).filter((each) => each.rollUp.isTask && !isClosed(each.status));
      latest.set(
        node,
        open.reduce((last, each) => Math.max(last, rankOf(each)), 0),
      );
    }
    return latest.get(node) ?? 0;
  };

  const conflicts = new Map<PlanNode, PlanNode>();
  if (planned.length === 0) return conflicts;
  for (const { node, dependencies } of plan.roots.flatMap((root) => dependantsIn(root))) {
    const later = dependencies.find((dependency) => !isMet(dependency) && finishRank(dependency) > rankOf(node));
    if (later) conflicts.set(node, later);
  }
  return conflicts;
});

const dependantsIn = memoizeBySubtree((root) =>
  subtrees([root]).flatMap((node) => {
    // Work that is planned apart from its parent still waits for what its ancestors depend on.
    const dependencies =
      node.ownRelease && node.ownRelease !== node.parent?.release ? allDependencies(node) : node.dependsOn;
    return dependencies.length === 0 || isClosed(node.status) ? [] : { node, dependencies };
  }),
);
