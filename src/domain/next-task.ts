import { backlogOf } from "./backlog";
import { ownershipOf, type Caller, type Claims } from "./claims";
import { blockingAncestor } from "./dependencies";
import { newFeedbackKind } from "./life-cycle/feedback";
import { hasBlockingProblem } from "./open-work";
import type { PlanNode } from "./plan/node";
import type { Plan } from "./plan/plan";
import { isInScope, type Scope } from "./scope";
import { isBugWork } from "./urgency";

export interface Offer {
  readonly node: PlanNode;
  readonly why: string;
}

export function nextTask(plan: Plan, claims: Claims, caller: Caller, scope: Scope = []): Offer | undefined {
  const { ready, underWay, neededBy } = backlogOf(plan);
  const inScope = (node: PlanNode): boolean => isInScope(node, scope);
  const isOffered = (node: PlanNode): boolean => inScope(node) && ownershipOf(node, claims, caller) === "free";

  for (const ownership of ["mine", "interrupted"] as const) {
    for (const node of underWay) {
      if (ownershipOf(node, claims, caller) !== ownership || blockingAncestor(node) || hasBlockingProblem(node))
        continue;
      const whose =
        ownership === "mine" ? "your own unfinished work" : "interrupted work: the agent that held it is gone";
      if (inScope(node) && node.rollUp.isTask) return { node, why: `It is ${whose}.` };
      // If a claimed task was broken down, its children are offered first.
      const part = ready.find((task) => task.isWithin(node) && isOffered(task));
      if (part) return { node: part, why: `It is part of ${node.title}, which is ${whose}.` };
    }
  }

  const node = ready.find(isOffered);
  return node && { node, why: reasonFor(node, neededBy.get(node)) };
}

function reasonFor(node: PlanNode, waiter: PlanNode | undefined): string {
  const returned = [node, ...node.ancestors].find(newFeedbackKind);
  if (returned)
    return `${returned === node ? "It" : `It is part of ${returned.title}, which`} was just ${newFeedbackKind(returned)}.`;
  if (waiter) return `More urgent work waits on it: ${waiter.title}.`;
  const { release, priority } = node;
  const isPlanned = release?.note.status === "planned";
  if (!isPlanned && priority === "P1" && isBugWork(node)) return "It is a P1 bug, which waits for no release.";
  const planned = isPlanned ? `release ${release.title}` : "unplanned";
  return `It is the first ready task by release, priority and plan order (${planned}, ${priority}).`;
}
