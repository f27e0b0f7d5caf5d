import { eventsOf, type CodeChanges, type LogEntry } from "../../domain/life-cycle/log-events";
import { memoizeBySubtree, subtrees, type PlanNode } from "../../domain/plan/node";
import type { Plan } from "../../domain/plan/plan";
import { RUN_BRANCH } from "../../domain/run/branches";
import { lastLogTimeIn, parseLogTime } from "../../notes/log";
import { clip } from "../text-format";

/** The log's times are cut off at the minute. */
export const LOG_TIME_STEP_MS = 60_000;
/** Of a commit's subject, or a path. */
export const MAX_LOGGED_CHARS = 200;

/** The work from one start of a task until the next, as its log tells it. */
export interface WorkSession {
  readonly startBranch?: string;
  readonly startCommit?: string;
  readonly startTime?: number;
  /** By when it had been paused, blocked or completed. Undefined while it goes on. */
  readonly stopTime?: number;
  /** Of its last entry. */
  readonly lastTime?: number;
  /** Oldest first. */
  readonly commits: CodeChanges["commits"];
  /** It made more commits than the log lists. */
  readonly hasMoreCommits?: boolean;
  readonly files: readonly string[];
  readonly deleted: readonly string[];
}

/** What a node's log says about the code. */
export interface LoggedWork {
  readonly sessions: readonly WorkSession[];
  /** Of every commit that it records, or that a remark names. */
  readonly hashes: readonly string[];
  /** This and what follows leave out work that was finished before the task was reopened. */
  readonly files: readonly string[];
  readonly deleted: readonly string[];
  /** The last that changed any code, with the start of the first. Each lists the earlier ones' commits again. */
  readonly latestWork?: WorkSession;
  /** An entry after the latest completion begins with "merged", and is not about the run's branch. */
  readonly isSaidMerged: boolean;
  /** Of the log's last entry. */
  readonly lastTime?: number;
}

export const isStart = ({ event }: LogEntry): boolean => event.type === "started" || event.type === "took-over";
const isStop = ({ event }: LogEntry): boolean => ["paused", "blocked", "completed", "committed"].includes(event.type);
const isStartOrCompletion = (entry: LogEntry): boolean => isStart(entry) || entry.event.type === "completed";
const isFinish = ({ event }: LogEntry): boolean =>
  event.type === "accepted" || (event.type === "completed" && !event.review);
const saysMerged = ({ event }: LogEntry): boolean =>
  event.type === "merged" ? event.branch !== RUN_BRANCH : event.type === "remark" && /^merged\b/i.test(event.text);
const timeOf = (entry: LogEntry | undefined): number | undefined => parseLogTime(entry?.time) || undefined;

export const shortHash = (hash: string): string => hash.slice(0, 7);

/** A commit as the log lists it. */
export function loggedCommit({ hash, subject }: CodeChanges["commits"][number]): CodeChanges["commits"][number] {
  return { hash: shortHash(hash), subject: clip(subject, MAX_LOGGED_CHARS) };
}

/** The words of a commit's message that could be ids. */
export function idsNamedIn(message: string): string[] {
  return [...new Set(message.toLowerCase().match(/\b[a-z]+-[0-9a-z]+\b/g))];
}

/** The nodes at or below a top-level one that have a log, latest first. */
const loggedNodesBelow = memoizeBySubtree((root) =>
  subtrees([root])
    .map((node) => ({ node, time: lastLogTimeIn(node.note.text) }))
    .filter(({ time }) => time > 0)
    .sort((a, b) => b.time - a.time),
);

export function nodesLoggedSince(plan: Plan, since: number): PlanNode[] {
  const found: PlanNode[] = [];
  for (const root of plan.roots) {
    for (const { node, time } of loggedNodesBelow(root)) {
      if (time + LOG_TIME_STEP_MS <= since) break;
      found.push(node);
    }
  }
  return found;
}

export function sinceLastDone(node: PlanNode): LogEntry[] {
  const { log } = node.note.content;
  const since = log.slice(log.findLastIndex(isFinish) + 1);
  // What a run commits only after the task was accepted is part of the work that was done.
  return since.filter(({ event }, at) => event.type !== "committed" || since.slice(0, at).some(isStart));
}

/** The sessions since the task was last done. */
export function unfinishedSessions(node: PlanNode): WorkSession[] {
  return sessionsIn(sinceLastDone(node)).slice(1);
}

/** The commits that a run has merged since the task was last done. */
export function mergedCommitsOf(node: PlanNode): string[] {
  const log = sinceLastDone(node);
  const merged = log.slice(0, log.findLastIndex(({ event }) => event.type === "merged") + 1);
  return sessionsIn(merged).flatMap(({ commits }) => commits.map(({ hash }) => hash));
}

const NO_WORK: LoggedWork = { sessions: [], hashes: [], files: [], deleted: [], isSaidMerged: false };

export function loggedWork(node: PlanNode): LoggedWork {
  const { log } = node.note.content;
  if (log.length === 0) return NO_WORK;
  const lastTurn = log.findLastIndex(isStartOrCompletion);
  const reopened = log.slice(0, Math.max(0, lastTurn)).findLastIndex(isFinish) + 1;
  const [earlier, current] = [sessionsIn(log.slice(0, reopened)), sessionsIn(log.slice(reopened))];
  const [files, deleted] = [new Set<string>(), new Set<string>()];
  for (const session of current) {
    for (const path of session.files) {
      files.add(path);
      deleted.delete(path);
    }
    for (const path of session.deleted) {
      deleted.add(path);
      files.delete(path);
    }
  }
  const sessions = [...earlier, ...current];
  const latest = current.findLast((session) => session.commits.length + session.files.length > 0);
  const { startCommit, startTime } = current[1] ?? {};
  return {
    sessions,
    hashes: [
      ...sessions.flatMap(({ commits }) => commits.map(({ hash }) => hash)),
      ...eventsOf(log, "merged").map(({ commit }) => commit),
      ...log.flatMap(({ event }) => (event.type === "remark" && event.text.match(/\b[0-9a-f]{7,64}\b/g)) || []),
    ],
    files: [...files],
    deleted: [...deleted],
    latestWork: latest && { ...latest, startCommit, startTime },
    isSaidMerged: log.slice(lastTurn + 1).some(saysMerged),
    lastTime: timeOf(log.findLast(({ time }) => time)),
  };
}

/** The first holds what was logged before any start. */
function sessionsIn(log: readonly LogEntry[]): WorkSession[] {
  const groups: { start?: LogEntry; stops: LogEntry[]; last?: LogEntry }[] = [{ stops: [] }];
  for (const entry of log) {
    if (isStart(entry)) groups.push({ start: entry, stops: [] });
    else if (isStop(entry)) groups.at(-1)!.stops.push(entry);
    if (entry.time) groups.at(-1)!.last = entry;
  }
  return groups.map(({ start, stops, last }) => {
    // Each report tells of all since the start, so the last one that has a list counts.
    const reports = stops.flatMap(({ event }) => ("changes" in event && event.changes) || []);
    const { files = [] } = reports.findLast((report) => report.files.length > 0) ?? {};
    const { commits = [], moreCommits = 0 } = reports.findLast((report) => report.commits.length > 0) ?? {};
    const point = start && "commit" in start.event ? start.event : undefined;
    const stopTime = timeOf(stops.at(-1));
    return {
      startBranch: point?.branch,
      startCommit: point?.commit,
      startTime: timeOf(start),
      stopTime: stopTime && stopTime + LOG_TIME_STEP_MS,
      lastTime: timeOf(last),
      commits,
      hasMoreCommits: moreCommits > 0,
      files: files.flatMap(({ path, isDeleted }) => (isDeleted ? [] : path)),
      deleted: files.flatMap(({ path, isDeleted }) => (isDeleted ? path : [])),
    };
  });
}
