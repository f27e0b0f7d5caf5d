import type { PlanNode } from "../../domain/plan/node";
import { clip } from "../text-format";
import { LOG_TIME_STEP_MS, unfinishedSessions } from "./logged-work";
import type { UntracedSession } from "./work-query";
import type { WorkRecord } from "./work-record";

/** A day's work, and up to a day between the time zones of two machines. */
const IDLE_MS = 2 * 86_400_000;

/** `isLatestForeign` if this machine has no trace of the task's latest start. */
export function untracedSessions(
  node: PlanNode,
  record: WorkRecord | undefined,
  isLatestForeign: boolean,
): UntracedSession[] {
  const { starts } = node.note.content.history;
  const sessions = unfinishedSessions(node);
  return sessions.flatMap(({ startBranch, startCommit, startTime = 0, stopTime, lastTime = Infinity }, at) => {
    const [number, next] = [starts - sessions.length + at + 1, sessions[at + 1]];
    const isRecorded = record !== undefined && number <= record.starts && !record.untraced?.includes(number);
    if (stopTime !== undefined || isRecorded || !(next || isLatestForeign)) return [];
    const until = (next?.startTime ?? Infinity) + LOG_TIME_STEP_MS;
    return { number, branch: startBranch, commit: startCommit, since: startTime, until, idleFrom: lastTime + IDLE_MS };
  });
}

export function untracedText({ branch }: UntracedSession): string {
  return (
    `It was begun${branch ? ` on branch ${clip(branch, 200)}` : ""} and not paused, so its log doesn't list that work, and this machine has no record of it. ` +
    "Fetch, and look for its commits before you do it again. What this checkout has from that time is checked with your work."
  );
}
