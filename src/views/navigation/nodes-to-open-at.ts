import { backlogOf } from "../../domain/backlog";
import { isUnderWay } from "../../domain/claims";
import { isClosed } from "../../domain/life-cycle/status-traits";
import type { PlanNode } from "../../domain/plan/node";
import type { Plan } from "../../domain/plan/plan";

/**
 * Where a view should scroll to if most of `firstScreen` is finished: work in progress, or else the next task. Returns
 * that node and then its ancestors, and the view takes the first one it shows. Empty means stay at the top.
 */
export function nodesToOpenAt(plan: Plan, focus: PlanNode | undefined, firstScreen: readonly PlanNode[]): PlanNode[] {
  const isOpen = ({ status }: PlanNode): boolean => !isClosed(status);
  if (2 * firstScreen.filter(isOpen).length >= Math.max(1, firstScreen.length)) return [];
  const isInside = (node: PlanNode): boolean => !focus || node.isWithin(focus);
  const node =
    plan.nodes.find((each) => isUnderWay(each) && isInside(each)) ??
    backlogOf(plan).ready.find(isInside) ??
    plan.nodes.find((each) => isOpen(each) && isInside(each));
  return node ? [node, ...node.ancestors] : [];
}
