import { bodyOf } from "../../domain/note";
import { NODE } from "../../domain/plan/item";
import type { PlanNode } from "../../domain/plan/node";
import { readLog, type LogEntry } from "../../notes/log";
import { find } from "../naming";
import { readPlan, type Target } from "../plans";
import type { Session } from "../session";
import { clip } from "../wording";

const MOST_COMMITS = 20;
const MOST_FILES = 50;
const DELETED = " (deleted)";

/** Where the work in hand began. It is in the log, so it outlasts the process that started it. */
export interface Start {
  readonly startCommit?: string;
  readonly startTime?: number;
}

/** What a node's log says about the code, as of its latest completion. */
export interface LoggedWork extends Start {
  /** Oldest first. */
  readonly commits: readonly { readonly hash: string; readonly subject: string }[];
  readonly files: readonly string[];
  readonly deleted: readonly string[];
  /** A later entry begins with "merged". */
  readonly isSaidMerged: boolean;
  /** Of the log's last entry. */
  readonly lastTime?: number;
}

const isStart = ({ text }: LogEntry): boolean => /^(?:started|took over)\b/.test(text);
const isCompletion = ({ text }: LogEntry): boolean => /^completed\b/.test(text);
const timeOf = (entry: LogEntry | undefined): number | undefined =>
  Date.parse(entry?.time?.replace(" ", "T") ?? "") || undefined;

function startAt(entry: LogEntry | undefined): Start {
  return { startCommit: / at ([0-9a-f]{7,64})$/.exec(entry?.text ?? "")?.[1], startTime: timeOf(entry) };
}

function startOf(node: PlanNode): Start {
  const last = readLog(bodyOf(node.note)).findLast((entry) => isStart(entry) || isCompletion(entry));
  return last && isStart(last) ? startAt(last) : {};
}

/**
 * Log lines for what changed in the code since a task was last started.
 * Git is asked before the lock is taken, so that others don't wait for it.
 */
export async function codeChanges(session: Session, target: Target & { node: string }): Promise<string[]> {
  const { code, startCommit, startTime } = await readPlan(session, target, (plan) => ({
    code: session.workspace?.codeOf(plan),
    ...startOf(find(plan, NODE, target.node)),
  }));
  const work = startCommit === undefined ? undefined : await code?.workSince(startCommit, startTime);
  if (!work) return [];
  const line = (name: string, values: string[], most: number, separator: string): string[] => {
    const more = values.length > most ? [`and ${values.length - most} more`] : [];
    const shown = values.slice(0, most).map((value) => clip(value, 200));
    return values.length > 0 ? [`${name}: ${[...shown, ...more].join(separator)}`] : [];
  };
  const files = [...work.files, ...work.deleted.map((path) => path + DELETED)];
  return [...line("Commits", work.commits, MOST_COMMITS, "; "), ...line("Files", files, MOST_FILES, ", ")];
}

/** Reads back what `codeChanges` wrote. */
export function loggedWork(node: PlanNode): LoggedWork {
  const log = readLog(bodyOf(node.note));
  const start = log.findLastIndex(isStart);
  const since = log.slice(Math.max(start, 0));
  const last = since.findLastIndex(isCompletion);
  // Work in review may be completed a second time, only to tick its boxes.
  const completions = since.filter(({ text }, at) => at === last || text.startsWith("completed, for review"));
  const lines = completions.flatMap(({ text }) => text.split("\n"));
  const line = (name: string): string =>
    lines
      .findLast((each) => each.startsWith(`${name}: `))
      ?.slice(name.length + 2)
      .replace(/[,;] and \d+ more$/, "") ?? "";
  const files = line("Files").split(", ").filter(Boolean);
  return {
    ...startAt(log[start]),
    commits: line("Commits")
      .split(/; (?=[0-9a-f]{7,64} )/)
      .flatMap((each) => {
        const [, hash, subject = ""] = /^([0-9a-f]{7,64}) ?(.*)/.exec(each) ?? [];
        return hash ? { hash, subject } : [];
      }),
    files: files.filter((path) => !path.endsWith(DELETED)),
    deleted: files.filter((path) => path.endsWith(DELETED)).map((path) => path.slice(0, -DELETED.length)),
    isSaidMerged: since.slice(last + 1).some(({ text }) => /^merged\b/i.test(text)),
    lastTime: timeOf(log.findLast(({ time }) => time)),
  };
}
