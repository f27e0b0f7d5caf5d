import { backlogWhere } from "../../domain/backlog";
import type { PlanNode } from "../../domain/plan/node";
import type { RunSituation } from "../../domain/run/schedule";
import { usableWork } from "../../domain/run/usable-work";
import { overlapsScope } from "../../domain/scope";
import { truncate, type Truncated } from "../text-format";
import { describeUnavailable, type UnavailableWork } from "../work/unavailable-work";

const MAX_LISTED = 20;

/** The open work that a run can't start once the tasks in `passed` are finished, with causes first. */
export function leftOutOf(
  { plan, claims, scope, branches }: RunSituation,
  passed: ReadonlySet<PlanNode> = new Set(),
  isReported: (node: PlanNode) => boolean = () => false,
): Truncated<UnavailableWork> {
  const isUsable = usableWork(branches, passed);
  const { blocked, inReview, underWay, ready, waiting, drafts } = backlogWhere(plan, isUsable);
  const assigned = ready.filter(({ note }) => note.assignee !== undefined);
  const left = [blocked, inReview.filter((node) => !isUsable(node)), underWay, assigned, waiting, drafts]
    .flat()
    .filter((node) => overlapsScope(node, scope) && !passed.has(node) && !isReported(node));
  return truncate(left, MAX_LISTED, (node) => describeUnavailable(node, claims, isUsable));
}
