import { lineKey, type AddedLine } from "../../domain/change-set";
import { digest } from "../../domain/ids";
import { linesOnDisk, readVersions } from "./file-contents";
import type { FileEdit } from "./file-edit";

/**
 * How many more times (or fewer) each line occurs in a file, by the line's digest. A line that moved within the file
 * cancels out, and the deltas of several edits add up, whatever else changed in between. Pairs of neighbouring lines
 * are counted too, to tell which of several equal lines is the new one.
 */
export type LineDelta = Map<string, number>;

const keyOf = (line: string): string => digest(lineKey(line));
const pairKey = (previous: string, key: string): string => `${previous}+${key}`;

export function withoutPairs(delta: LineDelta): LineDelta {
  return new Map([...delta].filter(([key]) => !key.includes("+")));
}

export function addDelta(sum: LineDelta, delta: Iterable<readonly [string, number]>, sign = 1): LineDelta {
  for (const [key, count] of delta) addCount(sum, key, sign * count);
  return sum;
}

function addCount(delta: LineDelta, key: string, count: number): void {
  const total = (delta.get(key) ?? 0) + count;
  if (total === 0) delta.delete(key);
  else delta.set(key, total);
}

/** The delta of each edit, in order. */
export async function deltasOf(root: string, edits: readonly FileEdit[]): Promise<LineDelta[]> {
  const stored = edits.flatMap(({ before, after, mergedIn, isOnDisk }) => [
    before,
    mergedIn,
    isOnDisk ? undefined : after,
  ]);
  const linesOf = await readVersions(root, stored);
  return edits.map(({ path, before, after, mergedIn, isOnDisk }) => {
    const lines = isOnDisk ? linesOnDisk(root, path) : linesOf(after);
    if (!mergedIn) return deltaBetween(linesOf(before), lines);
    const known = new Set([...linesOf(before), ...linesOf(mergedIn)]);
    return deltaBetween(
      [],
      lines.filter((line) => !known.has(line)),
    );
  });
}

function deltaBetween(before: readonly string[], after: readonly string[]): LineDelta {
  // Most of a file is the same at its start and end. One equal line is kept at the end, for its pair.
  const shorter = Math.min(before.length, after.length);
  let [start, end] = [0, 0];
  while (start < shorter && before[start] === after[start]) start++;
  while (start + end < shorter && before.at(-1 - end) === after.at(-1 - end)) end++;
  const delta: LineDelta = new Map();
  const count = (lines: readonly string[], sign: number): void => {
    let previous = keyOf(lines[start - 1] ?? "");
    for (const line of lines.slice(start, lines.length - end + 1)) {
      const key = keyOf(line);
      addCount(delta, key, sign);
      addCount(delta, pairKey(previous, key), sign);
      previous = key;
    }
  };
  count(before, -1);
  count(after, 1);
  return delta;
}

/** The lines that the deltas add to some files, as far as those files still have them. */
export function findAddedLines(
  deltas: ReadonlyMap<string, LineDelta>,
  paths: readonly string[],
  linesOf: (path: string) => readonly string[],
): AddedLine[] {
  const removedFrom = new Map<string, { path: string; count: number }[]>();
  for (const [path, delta] of deltas) {
    for (const [key, count] of delta) {
      if (count > 0) continue;
      if (!removedFrom.has(key)) removedFrom.set(key, []);
      removedFrom.get(key)!.push({ path, count: -count });
    }
  }
  const takeSource = (key: string): string | undefined => {
    const sources = removedFrom.get(key);
    const source = sources?.at(-1);
    if (source && --source.count === 0) sources!.pop();
    return source?.path;
  };

  return paths.flatMap((path) => {
    const lines = linesOf(path);
    const keys = lines.map(keyOf);
    return addedIndexes(keys, deltas.get(path)).map((at) => {
      const movedFrom = takeSource(keys[at]!);
      return { path, line: at + 1, text: lines[at]!, ...(movedFrom && { movedFrom }) };
    });
  });
}

function addedIndexes(keys: readonly string[], delta: LineDelta | undefined): number[] {
  const left = new Map(delta);
  const isLeft = (key: string): boolean => (left.get(key) ?? 0) > 0;
  const hasNewNeighbour = (at: number): boolean => isLeft(pairKey(keys[at - 1] ?? keyOf(""), keys[at]!));
  const added: number[] = [];
  const candidates = [...keys.keys()].filter((at) => isLeft(keys[at]!));
  const likeliestFirst = [...candidates.filter(hasNewNeighbour), ...candidates.filter((at) => !hasNewNeighbour(at))];
  for (const at of likeliestFirst) {
    if (!isLeft(keys[at]!)) continue;
    addCount(left, keys[at]!, -1);
    added.push(at);
  }
  return added.sort((a, b) => a - b);
}
