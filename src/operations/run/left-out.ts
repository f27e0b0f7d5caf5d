import { backlogWhere } from "../../domain/backlog";
import { unmetDependencies } from "../../domain/dependencies";
import { subtrees, type PlanNode } from "../../domain/plan/node";
import { isInRunBranch, RUN_BRANCH } from "../../domain/run/branches";
import type { RunSituation } from "../../domain/run/schedule";
import { usableWork } from "../../domain/run/usable-work";
import { overlapsScope } from "../../domain/scope";
import { truncate, type Truncated } from "../text-format";
import { describeUnavailable, waitsOnText, type UnavailableWork } from "../work/unavailable-work";

const MAX_LISTED = 20;
const ELSEWHERE = "its commits are not in this repository, and most likely on another computer";

/** The work that a run leaves once the tasks in `passed` are finished, with causes first. */
export function leftOutOf(
  { plan, claims, scope, branches, missingWork, workElsewhere }: RunSituation,
  passed: ReadonlySet<PlanNode> = new Set(),
  isReported: (node: PlanNode) => boolean = () => false,
): Truncated<UnavailableWork> {
  const isUsable = usableWork(branches, missingWork, passed);
  const { blocked, inReview, underWay, ready, waiting, drafts } = backlogWhere(plan, isUsable);
  const isInScope = (node: PlanNode): boolean => overlapsScope(node, scope);
  const awaited = new Set(subtrees(waiting.filter(isInScope).flatMap((node) => unmetDependencies(node, isUsable))));
  const missing = plan.nodes.filter(
    (node) => node.status === "done" && missingWork.has(node.id) && (awaited.has(node) || isInScope(node)),
  );
  const open = [blocked, inReview.filter((node) => !isUsable(node)), underWay, ready, waiting, drafts].flat();
  const left = [...missing, ...open.filter(isInScope)].filter((node) => !passed.has(node) && !isReported(node));

  /** Where the reason is another in a run than outside it. */
  const reasonInRun = (node: PlanNode): string | undefined => {
    const isFinished = node.status === "done" || node.status === "in-review";
    if (workElsewhere.has(node.id) && isFinished)
      return `${finishedText(node)}, but ${ELSEWHERE}. Merge them there, and pull the trunk`;
    if (workElsewhere.has(node.id) && ready.includes(node))
      return `begun, but ${ELSEWHERE}. Go on there, or have it built again here with run --under ${node.id}`;
    if (missingWork.has(node.id)) return missingText(node);
    if (node.note.assignee === undefined && ready.includes(node)) return "ready for the next run";
    const isMerged = node.status === "in-review" && node.note.content.history.merged;
    const unmet = isMerged ? unmetDependencies(node, isUsable) : [];
    return unmet.length > 0 ? `in review, and what is built on it ${waitsOnText(unmet)}` : undefined;
  };
  return truncate(left, MAX_LISTED, (node) => {
    const described = describeUnavailable(node, claims, isUsable);
    return { ...described, why: reasonInRun(node) ?? described.why };
  });
}

const finishedText = ({ status }: PlanNode): string => (status === "done" ? "done" : "in review");

function missingText(node: PlanNode): string {
  const status = finishedText(node);
  return isInRunBranch(node)
    ? `${status}, but its code is no longer in ${RUN_BRANCH}. Send it back to have it built again`
    : `${status}, but the run doesn't have its code. Commit or merge that into the trunk, and run again. If it is not needed, add the line "merged" to the task's log`;
}
