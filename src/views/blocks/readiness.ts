import { backlogOf } from "../../domain/backlog";
import type { PlanNode } from "../../domain/plan/node";
import { memoizeByVersion, type Plan } from "../../domain/plan/plan";
import type { Box } from "../canvas/scene";

/** The first ready task that is not assigned to anyone. */
export function firstReady(plan: Plan): PlanNode | undefined {
  return backlogOf(plan).ready.find(({ note }) => note.assignee === undefined);
}

/** Gives a card's badge: "Next" or "Ready" for a task that could start now, and "3 ready" for a folded block. */
export const readinessOf = memoizeByVersion((plan): ((box: Box) => string | undefined) => {
  const { ready } = backlogOf(plan);
  const next = firstReady(plan);
  const counts = new Map<PlanNode, number>();
  for (const task of ready) {
    for (let node: PlanNode | undefined = task; node; node = node.parent) counts.set(node, (counts.get(node) ?? 0) + 1);
  }
  return ({ node, folded }) => {
    const count = node && counts.get(node);
    if (!count) return undefined;
    if (node.rollUp.isTask) return node === next ? "Next" : "Ready";
    return folded ? `${count} ready` : undefined;
  };
});
