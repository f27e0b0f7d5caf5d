import { diffIndices } from "node-diff3";

/** The lines from `start` up to `end` of the base, and what one side put in their place. */
interface Hunk {
  readonly side: "mine" | "theirs";
  readonly start: number;
  readonly end: number;
  readonly lines: readonly string[];
}

/** Both texts hold all edits that don't clash. They differ only where both sides changed the same lines. */
export type MergedText = Record<Hunk["side"], string>;

/**
 * Merges two edits of a text. diff3 takes edits of neighbouring lines for a clash, but in a note those are separate
 * boxes or paragraphs. Where both sides add at one place, both additions stay.
 */
export function mergeText(base: string, mine: string, theirs: string): MergedText {
  if (base === theirs) return { mine, theirs: mine };
  const original = linesOf(base);
  const hunksOf = (side: Hunk["side"], text: string): Hunk[] =>
    diffIndices(original, linesOf(text)).map(({ buffer1: [start, length], buffer2Content: lines }) => ({
      side,
      start,
      end: start + length,
      lines,
    }));
  const hunks = [...hunksOf("mine", mine), ...hunksOf("theirs", theirs)]
    .flatMap((hunk) => (hunk.end === original.length ? splitOffAppended(hunk) : hunk))
    .sort((a, b) => a.start - b.start || a.end - b.end);

  const overlapping: Hunk[][] = [];
  for (const hunk of hunks) {
    const group = overlapping.at(-1);
    if (group?.some((other) => hunk.start < other.end || isSameEdit(hunk, other))) group.push(hunk);
    else overlapping.push([hunk]);
  }
  const preferring = (side: Hunk["side"]): string => {
    const chosen = overlapping.flatMap((group) => group.filter((hunk) => group.length === 1 || hunk.side === side));
    const parts = chosen.map(({ start, lines }, at) => [...original.slice(chosen[at - 1]?.end ?? 0, start), ...lines]);
    return [...parts.flat(), ...original.slice(chosen.at(-1)?.end ?? 0)].join("\n");
  };
  return { mine: preferring("mine"), theirs: preferring("theirs") };
}

/** Paragraphs that were appended after an edited last line are an edit of their own, which outlasts a clash there. */
function splitOffAppended(hunk: Hunk): Hunk[] {
  const { start, end, lines } = hunk;
  const blank = end > start ? lines.indexOf("", end - start) : -1;
  if (blank < 0) return [hunk];
  return [
    { ...hunk, lines: lines.slice(0, blank) },
    { ...hunk, start: end, lines: lines.slice(blank) },
  ];
}

const linesOf = (text: string): string[] => (text.trim() ? text.trimEnd().split("\n") : []);

const isSameEdit = (a: Hunk, b: Hunk): boolean =>
  a.start === b.start && a.end === b.end && a.lines.join("\n") === b.lines.join("\n");
