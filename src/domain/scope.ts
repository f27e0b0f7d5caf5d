import { WORKFLOW, type Workflow } from "./plan/item";
import type { PlanNode } from "./plan/node";

/** The part of a plan that a caller works in: the nodes that are in all of these subtrees and workflows. */
export type Scope = readonly (PlanNode | Workflow)[];

const rootsOf = (part: Scope[number]): readonly PlanNode[] => (WORKFLOW.has(part) ? part.planned : [part]);

export function isInScope(node: PlanNode, scope: Scope): boolean {
  return scope.every((part) => rootsOf(part).some((root) => node.isWithin(root)));
}

/** True also for a node above the scope, which may be what blocks it. */
export function overlapsScope(node: PlanNode, scope: Scope): boolean {
  return scope.every((part) => rootsOf(part).some((root) => node.isWithin(root) || root.isWithin(node)));
}
