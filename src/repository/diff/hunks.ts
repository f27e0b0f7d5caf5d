import { diffArrays } from "diff";
import { digest } from "../../domain/ids";
import type { Hunk } from "../../operations/review/task-diff";
import type { LineDelta } from "../changes/line-delta";

const CONTEXT_LINES = 3;
const MAX_LINE_CHARS = 2_000;
/** The time grows with the square of this. Past it, the file is shown as replaced. */
const MAX_EDIT_LENGTH = 2_000;

/** Every line of two versions of a file, each after "+", "-" or a space. */
export function compareLines(before: readonly string[], after: readonly string[]): string[] {
  // A line that the other side lacks can't match. Without those, most changes cost next to nothing.
  const [old, now] = [indicesOfShared(before, after), indicesOfShared(after, before)];
  const parts = diffArrays(
    old.map((at) => before[at]!),
    now.map((at) => after[at]!),
    { maxEditLength: MAX_EDIT_LENGTH },
  );
  const patch: string[] = [];
  let [nextOld, nextNow, sharedOld, sharedNow] = [0, 0, 0, 0];
  const changeUpTo = (oldEnd: number, nowEnd: number): void => {
    while (nextOld < oldEnd) patch.push(`-${before[nextOld++]}`);
    while (nextNow < nowEnd) patch.push(`+${after[nextNow++]}`);
  };
  for (const { added, removed, count } of parts ?? []) {
    for (let at = 0; at < count && !added && !removed; at++) {
      changeUpTo(old[sharedOld + at]!, now[sharedNow + at]!);
      patch.push(` ${after[nextNow++]}`);
      nextOld++;
    }
    if (!added) sharedOld += count;
    if (!removed) sharedNow += count;
  }
  changeUpTo(before.length, after.length);
  return patch;
}

function indicesOfShared(lines: readonly string[], others: readonly string[]): number[] {
  const shared = new Set(others);
  return [...lines.keys()].filter((at) => shared.has(lines[at]!));
}

/** Takes the changes that `known` counts out of a patch, and counts them off there. */
export function withoutKnown(patch: readonly string[], known: LineDelta): string[] {
  return patch.flatMap((line) => {
    if (line[0] === " ") return line;
    const [key, sign] = [digest(line.slice(1)), line[0] === "+" ? 1 : -1];
    const count = known.get(key) ?? 0;
    if (Math.sign(count) !== sign) return line;
    known.set(key, count - sign);
    return sign > 0 ? ` ${line.slice(1)}` : [];
  });
}

/** The changed lines of a patch, with a few on either side. */
export function hunksOf(patch: readonly string[]): Hunk[] {
  const isShown = new Uint8Array(patch.length);
  patch.forEach(
    (line, at) => line[0] !== " " && isShown.fill(1, Math.max(0, at - CONTEXT_LINES), at + CONTEXT_LINES + 1),
  );
  const hunks: (Hunk & { lines: string[] })[] = [];
  let [before, after] = [1, 1];
  patch.forEach((line, at) => {
    if (isShown[at] && !isShown[at - 1]) hunks.push({ before, after, lines: [] });
    if (isShown[at]) hunks.at(-1)!.lines.push(shortened(line));
    if (line[0] !== "+") before++;
    if (line[0] !== "-") after++;
  });
  return hunks;
}

function shortened(line: string): string {
  const rest = line.length - MAX_LINE_CHARS;
  return rest > 0 ? `${line.slice(0, MAX_LINE_CHARS)}… (${rest} more characters)` : line;
}
