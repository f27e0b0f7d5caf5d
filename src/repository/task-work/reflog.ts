import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { digest } from "../../domain/ids";
import type { Checkpoint } from "../../operations/work/work-record";
import { versionOf } from "../changes/file-edit";
import { checkoutOf, gitFoldersOf } from "../checkout";
import { USUAL_TRUNKS } from "../head";

/** One move of a worktree's HEAD. Git writes the actions in English, whatever the user's language. */
export interface ReflogEntry {
  readonly from?: string;
  readonly to: string;
  readonly time: number;
  /** Such as "commit (amend)" or "rebase (pick)". */
  readonly action: string;
  readonly checkout?: { readonly from: string; readonly to: string };
}

const ENTRY = /^(\w+) (\w+) .*?> (\d+) [+-]\d+(?:\t([^:]*)(?:: moving from (\S+) to (\S+)$)?)?/;

function reflogLines(root: string): string[] {
  const file = join(gitFoldersOf(checkoutOf(root)!.root).own, "logs/HEAD");
  return existsSync(file) ? readFileSync(file, "utf8").split("\n").filter(Boolean) : [];
}

/** Marks the place from which `reflogSince` reads on. Old entries expire, so their number would not do. */
export function lastReflogEntry(root: string): string | undefined {
  const last = reflogLines(root).at(-1);
  return last && digest(last);
}

/** Oldest first. Undefined if the worktree keeps no reflog. */
export function reflogSince(root: string, checkpoint: Checkpoint, until = Infinity): ReflogEntry[] | undefined {
  const lines = reflogLines(root);
  if (lines.length === 0) return undefined;
  const mark = checkpoint.worktree?.root === root ? checkpoint.worktree.reflogEntry : undefined;
  const marked = mark === undefined ? -1 : lines.findLastIndex((line) => digest(line) === mark);
  const since = marked < 0 ? checkpoint.time - (checkpoint.time % 1_000) : 0;
  return lines
    .slice(marked + 1)
    .flatMap(parseEntry)
    .filter(({ time }) => time >= since && time < until);
}

function parseEntry(line: string): ReflogEntry[] {
  const [, from, to, seconds, action = "", left, entered] = ENTRY.exec(line) ?? [];
  const checkout = action === "checkout" && left && entered ? { from: left, to: entered } : undefined;
  return to ? [{ from: versionOf(from), to, time: Number(seconds) * 1_000, action, checkout }] : [];
}

/** A rebase or cherry-pick only copies a commit, and a pull or merge brings in those of others. */
export function isNewCommit({ action }: ReflogEntry): boolean {
  return /^(?:commit(?: \((?:amend|initial|merge)\))?|revert|am)$/.test(action);
}

/** Every commit that was made in a worktree, or rebased there, as far as its reflog goes back. */
export function commitsWrittenIn(root: string): Set<string> {
  const isWritten = (entry: ReflogEntry): boolean =>
    isNewCommit(entry) || /\((?:pick|reword|squash|fixup|continue)\)$/.test(entry.action);
  return new Set(
    reflogLines(root)
      .flatMap(parseEntry)
      .filter(isWritten)
      .map(({ to }) => to),
  );
}

/**
 * Without the visits to other branches: from leaving a branch that is not a trunk, for a trunk or another line of
 * work, until coming back. What was committed meanwhile is not the work of the branch that was left.
 */
export function withoutVisits(entries: readonly ReflogEntry[]): ReflogEntry[] {
  const kept: ReflogEntry[] = [];
  for (let at = 0; at < entries.length; at++) {
    const entry = entries[at]!;
    const { checkout } = entry;
    const leavesWork =
      checkout &&
      !USUAL_TRUNKS.includes(checkout.from) &&
      (USUAL_TRUNKS.includes(checkout.to) || entry.from !== entry.to);
    const back = leavesWork
      ? entries.findIndex((later, index) => index > at && later.checkout?.to === checkout.from)
      : -1;
    if (back < 0) kept.push(entry);
    else at = back;
  }
  return kept;
}
