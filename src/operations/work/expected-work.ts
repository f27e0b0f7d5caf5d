import { eventsOf, type CodeChanges, type LogEntry } from "../../domain/life-cycle/log-events";
import type { PlanNode } from "../../domain/plan/node";
import { isStart, MAX_LOGGED_CHARS, shortHash, sinceLastDone, unfinishedSessions } from "./logged-work";
import type { ExpectedWork } from "./work-query";
import type { WorkRecord } from "./work-record";

/** The lists of commits and files since the task was last done. Each tells of all the work up to then. */
export function listsOf(node: PlanNode): CodeChanges[] {
  return listsIn(sinceLastDone(node));
}

function listsIn(log: readonly LogEntry[]): CodeChanges[] {
  return log.flatMap(({ event }) => ("changes" in event && event.changes) || []);
}

/**
 * What the log says was done, less what the worktree at `root` is known to have had. If it no longer has that, it was
 * taken back there, and is not missing.
 */
export function expectedWork(node: PlanNode, record: WorkRecord | undefined, root: string): ExpectedWork | undefined {
  const log = sinceLastDone(node);
  const lists = listsIn(log);
  const list = lists.at(-1);
  const seen = record ? (record.listsSeen ?? lists.length) : 0;
  const had = seen > 0 && record?.checkpoint.worktree?.root === root ? record : undefined;
  if (!list || (had && seen >= lists.length)) return undefined;

  // Once a run has committed what a completion left, nothing of that is uncommitted.
  const from = log.findLastIndex((entry) => isStart(entry) || entry.event.type === "committed");
  const completions = eventsOf(log.slice(from + 1), "completed");
  const { checks, changes } = completions.findLast((each) => each.checks?.outcome !== "unverified") ?? {};
  const hasFailedElsewhere = checks?.outcome === "failed" && changes !== undefined && lists.indexOf(changes) >= seen;
  const [hadCommits, hadFiles] = [had?.commits.map(({ hash }) => shortHash(hash)), had && lists[seen - 1]!.files];
  return {
    commits: list.commits.filter(({ hash }) => !hadCommits?.includes(shortHash(hash))),
    // A path that the log has cut short would never be found.
    files: list.files.filter(
      ({ path }) => path.length < MAX_LOGGED_CHARS && !hadFiles?.some((file) => file.path === path),
    ),
    allPaths: new Set(list.files.map(({ path }) => path)),
    mayHaveUncommitted: hasFailedElsewhere && checks.hasUncommitted,
    since: unfinishedSessions(node)[0]?.startTime ?? 0,
  };
}
