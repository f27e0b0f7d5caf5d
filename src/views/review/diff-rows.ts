import type { FileDiff, Hunk } from "../../operations/review/task-diff";
import { highlight, type Token } from "./highlight";
import type { Place } from "./use-comments";

export interface DiffRow {
  readonly sign: string;
  readonly before?: number;
  readonly after?: number;
  readonly place: Place;
  readonly tokens: readonly Token[];
  /** Unchanged lines are left out above it. */
  readonly followsGap: boolean;
}

export function lengthOf({ hunks }: FileDiff): number {
  return hunks.reduce((sum, { lines }) => sum + lines.length, 0);
}

/** The rows from `start` up to `end`, counted through all of a file's hunks. Only these are highlighted. */
export function rowsOf({ path, hunks }: FileDiff, start: number, end: number): DiffRow[] {
  let offset = 0;
  return hunks.flatMap((hunk) => {
    const [from, to] = [Math.max(0, start - offset), Math.min(hunk.lines.length, end - offset)];
    offset += hunk.lines.length;
    return from < to ? hunkRows(path, hunk, from, to) : [];
  });
}

function hunkRows(path: string, hunk: Hunk, from: number, to: number): DiffRow[] {
  const without = (sign: string, lines: readonly string[]): string[] =>
    lines.filter((line) => line[0] !== sign).map((line) => line.slice(1));
  const [above, lines] = [hunk.lines.slice(0, from), hunk.lines.slice(from, to)];
  const [firstOld, firstNew] = [hunk.before + without("+", above).length, hunk.after + without("-", above).length];
  // Each side is highlighted by itself, since a string or comment may be open on only one of them.
  const old = lines.some((line) => line[0] === "-") ? highlight(path, without("+", lines)) : [];
  const now = highlight(path, without("-", lines));
  let [nextOld, nextNew] = [0, 0];
  return lines.map((line, at) => {
    const sign = line[0]!;
    const tokens = (sign === "-" ? old[nextOld] : now[nextNew]) ?? [];
    const before = sign === "+" ? undefined : firstOld + nextOld++;
    const after = sign === "-" ? undefined : firstNew + nextNew++;
    const place = { path, line: after ?? before!, isRemoved: sign === "-", code: line.slice(1) };
    return { sign, before, after, place, tokens, followsGap: from + at === 0 && hunk.after > 1 };
  });
}
