import type { Named } from "../../domain/phrase";
import { isInRunBranch, RUN_BRANCH } from "../../domain/run/branches";
import type { RunSituation } from "../../domain/run/schedule";
import { bullets, count, label, lines, paragraphs, truncate, untruncated } from "../text-format";
import { unavailableLine, type UnavailableWork } from "../work/unavailable-work";
import { leftOutOf } from "./left-out";

export interface RunResults {
  readonly merged: readonly Named[];
  /** Finished, but not merged. */
  readonly held: readonly UnavailableWork[];
  readonly mergeCommand: string;
}

/** What a run did, what waits for the person, and the command that merges the result. */
export function runSummary(situation: RunSituation, { merged, held, mergeCommand }: RunResults): string {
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
    inBranch.length > 0 &&
      lines(
        `${toReview > 0 ? `Review ${count(toReview, "task")} in the Review view. ` : ""}To take all of the work:`,
        `  ${mergeCommand}`,
      ),
  );
}
