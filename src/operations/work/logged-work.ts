import { bodyOf } from "../../domain/note";
import type { PlanNode } from "../../domain/plan/node";
import { readLog, type LogEntry } from "../../notes/log";
import { clip } from "../wording";

const MOST_COMMITS = 20;
const MOST_FILES = 50;
const DELETED = " (deleted)";

/** It is in the log, so it outlasts the process that started the work. */
export interface Start {
  readonly startCommit?: string;
  readonly startTime?: number;
}

/** The work from one start of a task until it was paused, blocked or completed. */
export interface Stint extends Start {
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
  readonly lastStint?: Stint;
  /** An entry after the latest completion begins with "merged". */
  readonly isSaidMerged: boolean;
  /** Of the log's last entry. */
  readonly lastTime?: number;
}

const isStart = ({ text }: LogEntry): boolean => /^(?:started|took over)\b/.test(text);
const isCompletion = ({ text }: LogEntry): boolean => /^completed\b/.test(text);
const isTurn = (entry: LogEntry): boolean => isStart(entry) || isCompletion(entry);
const isFinish = ({ text }: LogEntry): boolean => /^(?:completed\b(?!, for review)|accepted(?::|$))/.test(text);
const isReport = ({ text }: LogEntry): boolean => /^(?:completed\b|(?:paused|blocked)[:\n])/.test(text);
const timeOf = (entry: LogEntry | undefined): number | undefined =>
  Date.parse(entry?.time?.replace(" ", "T") ?? "") || undefined;

function startAt(entry: LogEntry | undefined): Start {
  return { startCommit: / at ([0-9a-f]{7,64})$/.exec(entry?.text ?? "")?.[1], startTime: timeOf(entry) };
}

/** Where the work in hand began. */
export function startOf(node: PlanNode): Start {
  const last = readLog(bodyOf(node.note)).findLast(isTurn);
  return last && isStart(last) ? startAt(last) : {};
}

/** The lines that end a stint's report, as `loggedWork` reads them back. */
export function workLines({ commits, files, deleted }: Record<"commits" | "files" | "deleted", string[]>): string[] {
  const line = (name: string, values: string[], most: number, separator: string): string[] => {
    const more = values.length > most ? [`and ${values.length - most} more`] : [];
    const shown = values.slice(0, most).map((value) => clip(value, 200));
    return values.length > 0 ? [`${name}: ${[...shown, ...more].join(separator)}`] : [];
  };
  const paths = [...files, ...deleted.map((path) => path + DELETED)];
  return [...line("Commits", commits, MOST_COMMITS, "; "), ...line("Files", paths, MOST_FILES, ", ")];
}

const NO_WORK: LoggedWork = { hashes: [], files: [], deleted: [], isSaidMerged: false };

export function loggedWork(node: PlanNode): LoggedWork {
  const log = readLog(bodyOf(node.note));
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
    lastStint: stints.findLast((stint) => stint.commits.length + stint.files.length > 0),
    isSaidMerged: log.slice(lastTurn + 1).some(({ text }) => /^merged\b/i.test(text)),
    lastTime: timeOf(log.findLast(({ time }) => time)),
  };
}

function stintsIn(log: readonly LogEntry[]): Stint[] {
  const stints: { start?: LogEntry; lines: string[] }[] = [{ lines: [] }];
  for (const entry of log) {
    if (isStart(entry)) stints.push({ start: entry, lines: [] });
    else if (isReport(entry)) stints.at(-1)!.lines.push(...entry.text.split("\n"));
  }
  return stints.map(({ start, lines }) => ({ ...startAt(start), ...workIn(lines) }));
}

/** Each report tells of all since the start, so the last one that has a line counts. */
function workIn(lines: readonly string[]): Stint {
  const line = (name: string): string =>
    lines
      .findLast((each) => each.startsWith(`${name}: `))
      ?.slice(name.length + 2)
      .replace(/[,;] and \d+ more$/, "") ?? "";
  const paths = line("Files").split(", ").filter(Boolean);
  return {
    commits: line("Commits")
      .split(/; (?=[0-9a-f]{7,64} )/)
      .flatMap((each) => {
        const [, hash, subject = ""] = /^([0-9a-f]{7,64}) ?(.*)/.exec(each) ?? [];
        return hash ? { hash, subject } : [];
      }),
    files: paths.filter((path) => !path.endsWith(DELETED)),
    deleted: paths.filter((path) => path.endsWith(DELETED)).map((path) => path.slice(0, -DELETED.length)),
  };
}
