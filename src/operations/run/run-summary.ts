import { isCancelled } from "../../domain/dependencies";
import type { Named } from "../../domain/phrase";
import type { PlanNode } from "../../domain/plan/node";
import { isInRunBranch, RUN_BRANCH } from "../../domain/run/branches";
import type { RunSituation } from "../../domain/run/schedule";
import { named } from "../find-notes";
import { bullets, count, label, paragraphs, truncate, untruncated } from "../text-format";
import { unavailableLine, type UnavailableWork } from "../work/unavailable-work";
import { leftOutOf } from "./left-out";

export interface RunResults {
  readonly merged: readonly Named[];
  /** Finished, but not merged. */
  readonly held: readonly UnavailableWork[];
}

export function workInRunBranch({ plan, missingWork, workElsewhere }: RunSituation): PlanNode[] {
  return plan.nodes.filter((node) => isInRunBranch(node) && !missingWork.has(node.id) && !workElsewhere.has(node.id));
}

/** What a run did, and what waits for the person. */
export function runSummary(situation: RunSituation, { merged, held }: RunResults): string {
  const isHeld = ({ id }: Named): boolean => held.some((each) => each.id === id);
  const left = leftOutOf(situation, undefined, isHeld);
  const inBranch = workInRunBranch(situation);
  const cancelled = inBranch.filter(isCancelled).map(named);
  const toReview = inBranch.filter(({ status }) => status === "in-review").length;
  const mergedLine = (task: Named): string => {
    const unticked = inBranch.find(({ id }) => id === task.id)?.note.content.unmetBoxes.length;
    return label(task) + (unticked ? `, with ${count(unticked, "box", "boxes")} unticked` : "");
  };
  return paragraphs(
    merged.length === 0
      ? `No task was merged into ${RUN_BRANCH} in this run.`
      : `Merged ${count(merged.length, "task")} into ${RUN_BRANCH}:\n${bullets(
          truncate(merged, 50, (task) => task),
          mergedLine,
        )}`,
    held.length > 0 && `Finished, but left on its own branch:\n${bullets(untruncated(held), unavailableLine)}`,
    left.total > 0 && `Left open:\n${bullets(left, unavailableLine)}`,
    cancelled.length > 0 &&
      `Cancelled, but its code is still in ${RUN_BRANCH}:\n${bullets(
        truncate(cancelled, 50, (task) => task),
        label,
      )}`,
    toReview > 0 && `Review ${count(toReview, "task")} in the Review view.`,
  );
}
