import type { CodeChanges, LogEntry } from "../../domain/life-cycle/log-events";
import type { PlanNode } from "../../domain/plan/node";

/** It is in the log, so it outlasts the process that started the work. */
export interface Start {
  readonly startCommit?: string;
  readonly startTime?: number;
}

/** The work from one start of a task until it was paused, blocked or completed. */
export interface WorkSession extends Start {
  /** Oldest first. */
  readonly commits: readonly { readonly hash: string; readonly subject: string }[];
  readonly files: readonly string[];
  readonly deleted: readonly string[];
}

/** What a node's log says about the code. */
export interface LoggedWork {
  /** Of every commit that it records. */
  readonly hashes: readonly string[];
  /** This and what follows leave out work that was finished before the task was reopened. */
  readonly files: readonly string[];
  readonly deleted: readonly string[];
  /** The last that changed any code. */
  readonly lastSession?: WorkSession;
  /** A remark after the latest completion begins with "merged". */
  readonly isSaidMerged: boolean;
  /** Of the log's last entry. */
  readonly lastTime?: number;
}

const isStart = ({ event }: LogEntry): boolean => event.type === "started" || event.type === "took-over";
const isTurn = (entry: LogEntry): boolean => isStart(entry) || entry.event.type === "completed";
const isFinish = ({ event }: LogEntry): boolean =>
  event.type === "accepted" || (event.type === "completed" && !event.review);
const timeOf = (entry: LogEntry | undefined): number | undefined =>
  Date.parse(entry?.time?.replace(" ", "T") ?? "") || undefined;

function startAt(entry: LogEntry | undefined): Start {
  return { startCommit: entry && "commit" in entry.event ? entry.event.commit : undefined, startTime: timeOf(entry) };
}

/** Where the work in hand began. */
export function startOf(node: PlanNode): Start {
  const last = node.note.content.log.findLast(isTurn);
  return last && isStart(last) ? startAt(last) : {};
}

const NO_WORK: LoggedWork = { hashes: [], files: [], deleted: [], isSaidMerged: false };

export function loggedWork(node: PlanNode): LoggedWork {
  const log = node.note.content.log;
  if (log.length === 0) return NO_WORK;
  const lastTurn = log.findLastIndex(isTurn);
  const reopened = log.slice(0, Math.max(0, lastTurn)).findLastIndex(isFinish) + 1;
  const [earlier, stints] = [stintsIn(log.slice(0, reopened)), stintsIn(log.slice(reopened))];
  const [files, deleted] = [new Set<string>(), new Set<string>()];
  for (const stint of stints) {
    for (const path of stint.files) {
      files.add(path);
      deleted.delete(path);
    }
    for (const path of stint.deleted) {
      deleted.add(path);
      files.delete(path);
    }
  }
  return {
    hashes: [...earlier, ...stints].flatMap(({ commits }) => commits.map(({ hash }) => hash)),
    files: [...files],
    deleted: [...deleted],
    lastSession: stints.findLast((stint) => stint.commits.length + stint.files.length > 0),
    isSaidMerged: log.slice(lastTurn + 1).some(({ event }) => event.type === "remark" && /^merged\b/i.test(event.text)),
    lastTime: timeOf(log.findLast(({ time }) => time)),
  };
}

function stintsIn(log: readonly LogEntry[]): WorkSession[] {
  const stints: { start?: LogEntry; reports: CodeChanges[] }[] = [{ reports: [] }];
  for (const entry of log) {
    if (isStart(entry)) stints.push({ start: entry, reports: [] });
    else if ("changes" in entry.event && entry.event.changes) stints.at(-1)!.reports.push(entry.event.changes);
  }
  return stints.map(({ start, reports }) => {
    // Each report tells of all since the start, so the last one that has a list counts.
    const files = reports.findLast((report) => report.files.length > 0)?.files ?? [];
    return {
      ...startAt(start),
      commits: reports.findLast((report) => report.commits.length > 0)?.commits ?? [],
      files: files.flatMap(({ path, isDeleted }) => (isDeleted ? [] : path)),
      deleted: files.flatMap(({ path, isDeleted }) => (isDeleted ? path : [])),
    };
  });
}
