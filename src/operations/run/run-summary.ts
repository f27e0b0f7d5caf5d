import type { Named } from "../../domain/phrase";
import { isInRunBranch, RUN_BRANCH } from "../../domain/run/branches";
import type { RunSituation } from "../../domain/run/schedule";
import { bullets, count, label, paragraphs, truncate, untruncated } from "../text-format";
import { unavailableLine, type UnavailableWork } from "../work/unavailable-work";
import { leftOutOf } from "./left-out";

export interface RunResults {
  readonly merged: readonly Named[];
  /** Finished, but not merged. */
  readonly held: readonly UnavailableWork[];
}

/** What a run did, and what waits for the person. */
export function runSummary(situation: RunSituation, { merged, held }: RunResults): string {
  const { plan } = situation;
  const isHeld = ({ id }: Named): boolean => held.some((each) => each.id === id);
  const left = leftOutOf(situation, undefined, isHeld);
  const inBranch = plan.nodes.filter(isInRunBranch);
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
    toReview > 0 && `Review ${count(toReview, "task")} in the Review view.`,
  );
}
