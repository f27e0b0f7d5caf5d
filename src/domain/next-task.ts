import { backlogOf } from "./backlog";
import { isInDoubt } from "./open-work";
import { standingOf, type Caller, type Claims } from "./claims";
import { holdingAncestor } from "./dependencies";
import type { PlanNode } from "./plan/node";
import type { Plan } from "./plan/plan";

export interface Offer {
  readonly node: PlanNode;
  readonly why: string;
}

export function nextTask(plan: Plan, claims: Claims, caller: Caller, under?: PlanNode): Offer | undefined {
  const { ready, underWay, neededBy } = backlogOf(plan);
  const inScope = (node: PlanNode): boolean => !under || node.isWithin(under);
  const isOffered = (node: PlanNode): boolean => inScope(node) && standingOf(node, claims, caller) === "free";

  for (const standing of ["mine", "interrupted"] as const) {
    for (const node of underWay) {
      if (standingOf(node, claims, caller) !== standing || holdingAncestor(node) || isInDoubt(node)) continue;
      const whose =
        standing === "mine" ? "your own unfinished work" : "interrupted work: the agent that held it is gone";
      const { isLeaf, done, total } = node.rollUp;
      if (inScope(node) && (isLeaf || done === total)) return { node, why: `It is ${whose}.` };
      // A claimed task that was broken down is carried on through its parts.
      const part = ready.find((task) => task.isWithin(node) && isOffered(task));
      if (part) return { node: part, why: `It is part of ${node.title}, which is ${whose}.` };
    }
  }

  const node = ready.find(isOffered);
  return node && { node, why: reasonFor(node, neededBy.get(node)) };
}

function reasonFor(node: PlanNode, waiter: PlanNode | undefined): string {
  if (node.note.returned) return `It was just ${node.note.returned}: see the log.`;
  if (waiter) return `More urgent work waits on it: ${waiter.title}.`;
  const { release } = node;
  const planned = release?.note.status === "planned" ? `release ${release.title}` : "unplanned";
  return `It is the first ready task by release, priority and plan order (${planned}, ${node.priority}).`;
}
