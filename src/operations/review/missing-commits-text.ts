import { count } from "../text-format";
import type { TaskDiff } from "./task-diff";

/** Why a diff is not what was asked for, if commits that it needs are not in this clone. */
export function missingCommitsText({ missingCommits, lacksEarlier, isFromRun }: TaskDiff): string | undefined {
  if (missingCommits === 0)
    return lacksEarlier ? "The earlier try's commits can't be found here, so these are all of its changes." : undefined;
  const reason = isFromRun
    ? "A run never pushes code, so the work is only on the machine where it ran. Review it there, or push architect/run from there and fetch it here."
    : "Run git fetch. If the work has not been pushed, it is only on the machine where it was made.";
  return `The diff is incomplete: ${count(missingCommits, "commit")} of this task can't be found here. ${reason}`;
}
