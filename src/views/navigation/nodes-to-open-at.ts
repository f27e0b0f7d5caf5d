import { backlogOf } from "../../domain/backlog";
import { isUnderWay } from "../../domain/claims";
import { isClosed } from "../../domain/life-cycle/status-traits";
import type { PlanNode } from "../../domain/plan/node";
import type { Plan } from "../../domain/plan/plan";

/**
 * Where a view opens if `atStart`, which is what its start shows, is mostly finished: at work that is under way, else
 * at the next. Answers with that node and then its ancestors, to take the first that the view has a place for.
 */
export function nodesToOpenAt(plan: Plan, focus: PlanNode | undefined, atStart: readonly PlanNode[]): PlanNode[] {
  const isOpen = ({ status }: PlanNode): boolean => !isClosed(status);
  if (2 * atStart.filter(isOpen).length >= Math.max(1, atStart.length)) return [];
  const isInside = (node: PlanNode): boolean => !focus || node.isWithin(focus);
  const node =
    plan.nodes.find((each) => isUnderWay(each) && isInside(each)) ??
    backlogOf(plan).ready.find(isInside) ??
    plan.nodes.find((each) => isOpen(each) && isInside(each));
  return node ? [node, ...node.ancestors] : [];
}
