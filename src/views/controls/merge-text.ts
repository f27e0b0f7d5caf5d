import { lineRegions } from "../../notes/merge/line-regions";

/** Both texts hold all edits that don't clash. They differ only where both sides changed the same lines. */
export type MergedText = Record<"mine" | "theirs", string>;

export function mergeText(base: string, mine: string, theirs: string): MergedText {
  if (base === theirs) return { mine, theirs: mine };
  const regions = lineRegions({ base: linesOf(base), first: linesOf(mine), second: linesOf(theirs) });
  return {
    mine: regions.flatMap(({ first }) => first).join("\n"),
    theirs: regions.flatMap(({ second }) => second).join("\n"),
  };
}

const linesOf = (text: string): string[] => (text.trim() ? text.trimEnd().split("\n") : []);
