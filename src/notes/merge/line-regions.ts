import { diffIndices } from "node-diff3";
import { sameList } from "../../domain/multimap";
import type { Side, Sides } from "./sides";

type Lines = readonly string[];

/** The lines from `start` up to `end` of the base, and what one side put in their place. */
interface Hunk {
  readonly side: Side;
  readonly start: number;
  readonly end: number;
  readonly lines: Lines;
}

/** A stretch of the merged text. It is a clash if `first` and `second` are not the same list. */
export type Region = Record<Side, Lines>;

const BOX_MARK = /^(\s*(?:[-*+]|\d+[.)]) +\[).(?=\])/;

/**
 * Merges two edits of a text. diff3 takes edits of neighbouring lines for a clash, but in a note those are separate
 * boxes or paragraphs. Where both sides add at one place, both additions stay.
 */
export function lineRegions(sides: Sides<Lines>): Region[] {
  const { base } = sides;
  const hunks = (["first", "second"] as const)
    .flatMap((side) => hunksOf(side, base, sides[side]))
    .sort((a, b) => a.start - b.start || a.end - b.end);

  const groups: { start: number; end: number; hunks: Hunk[] }[] = [];
  for (const hunk of hunks) {
    const group = groups.at(-1);
    if (group && (hunk.start < group.end || (hunk.end === group.start && hunk.end === group.end))) {
      group.hunks.push(hunk);
      group.end = Math.max(group.end, hunk.end);
    } else groups.push({ start: hunk.start, end: hunk.end, hunks: [hunk] });
  }

  const agreed = (lines: Lines): Region => ({ first: lines, second: lines });
  const regions = groups.flatMap(({ start, end, hunks: all }, at) => {
    const [first, second] = (["first", "second"] as const).map((side) => {
      const own = all.filter((hunk) => hunk.side === side);
      const parts = own.map((hunk, n) => [...base.slice(own[n - 1]?.end ?? start, hunk.start), ...hunk.lines]);
      return own.length > 0 ? [...parts.flat(), ...base.slice(own.at(-1)!.end, end)] : undefined;
    });
    const before = agreed(base.slice(groups[at - 1]?.end ?? 0, start));
    if (!first || !second || sameList(first, second)) return [before, agreed(first ?? second ?? [])];
    return [before, start === end ? agreed(bothAdditions(first, second)) : { first, second }];
  });
  return [...regions, agreed(base.slice(groups.at(-1)?.end ?? 0))];
}

/** The lines that two texts share, as a base for two that have none. */
export function commonLines(first: Lines, second: Lines): string[] {
  const edits = editsBetween(first, second);
  return [...edits, { start: first.length }].flatMap(({ start }, at) => first.slice(edits[at - 1]?.end ?? 0, start));
}

/** As small as they can be made, so that ticking a box is an edit of its own, whatever happens around it. */
function hunksOf(side: Side, base: Lines, lines: Lines): Hunk[] {
  const unticked = (all: Lines): Lines => all.map((line) => line.replace(BOX_MARK, "$1 "));
  const hunks: Hunk[] = [];
  let [inBase, inSide] = [0, 0];
  const compareUpTo = (end: number): void => {
    for (; inBase < end; inBase++, inSide++) {
      if (base[inBase] !== lines[inSide]) hunks.push({ side, start: inBase, end: inBase + 1, lines: [lines[inSide]!] });
    }
  };
  for (const { start, end, length } of editsBetween(unticked(base), unticked(lines))) {
    compareUpTo(start);
    if (length === end - start) continue;
    hunks.push(...splitOffAppended({ side, start, end, lines: lines.slice(inSide, inSide + length) }, base.length));
    [inBase, inSide] = [end, inSide + length];
  }
  compareUpTo(base.length);
  return hunks;
}

/** Each replaces the lines from `start` up to `end` by `length` others. */
function editsBetween(before: Lines, after: Lines): { start: number; end: number; length: number }[] {
  return diffIndices(before, after).map(({ buffer1: [start, removed], buffer2: [, length] }) => ({
    start,
    end: start + removed,
    length,
  }));
}

/** Paragraphs that were appended after an edited last line are an edit of their own, which outlasts a clash there. */
function splitOffAppended(hunk: Hunk, baseLength: number): Hunk[] {
  const { start, end, lines } = hunk;
  const blank = end > start && end === baseLength ? lines.indexOf("", end - start) : -1;
  if (blank < 0) return [hunk];
  return [
    { ...hunk, lines: lines.slice(0, blank) },
    { ...hunk, start: end, lines: lines.slice(blank) },
  ];
}

/** What one side added is not repeated if the other's addition has it, nor is a heading that both begin with. */
function bothAdditions(first: Lines, second: Lines): Lines {
  const has = (whole: Lines, part: Lines): boolean => `\n${whole.join("\n")}\n`.includes(`\n${part.join("\n")}\n`);
  if (has(first, second)) return first;
  if (has(second, first)) return second;
  const heading = second.findIndex((line) => line !== "");
  const isShared =
    /^#+ /.test(second[heading] ?? "") && sameList(first.slice(0, heading + 1), second.slice(0, heading + 1));
  const hasLaterHeading = first.slice(heading + 1).some((line) => /^#+ /.test(line));
  return [...first, ...second.slice(isShared && !hasLaterHeading ? heading + 1 : 0)];
}
