import type { Conflict, Merged } from "./conflict";
import { lineRegions, type Region } from "./line-regions";
import { changedSide, mapSides, otherSide, type Side, type Sides } from "./sides";

/** For texts that are empty or end in "\n", as all are inside a merge. */
export const linesOf = (text: string): string[] => text.split("\n").slice(0, -1);
export const textOf = (lines: readonly string[]): string => lines.map((line) => `${line}\n`).join("");

/** Where both sides changed the same lines, one side's stay, and the other's are in the conflict. */
export function mergeLines(sides: Sides<string>): Merged {
  const side = changedSide(sides);
  if (side) return { text: sides[side], conflicts: [] };
  const conflicts: Conflict[] = [];
  const parts = lineRegions(mapSides(sides, linesOf)).map((region) => {
    if (region.first === region.second) return textOf(region.first);
    const winner = sideToKeep(region);
    const [kept, other] = [textOf(region[winner]), textOf(region[otherSide(winner)])];
    conflicts.push({ kind: "text", kept, other });
    return kept;
  });
  return { text: parts.join(""), conflicts };
}

/** Where both sides changed the same lines, both versions stay. */
export function mergeKeepingBoth(sides: Sides<string>): string {
  const side = changedSide(sides);
  if (side) return sides[side];
  const bothOf = ({ first, second }: Region): readonly string[] =>
    first === second ? first : [...first, ...second.filter((line) => !first.includes(line))];
  return textOf(lineRegions(mapSides(sides, linesOf)).flatMap(bothOf));
}

/** An edit wins over a removal. Otherwise the side with more open boxes wins: a tick doesn't meet a reworded box. */
function sideToKeep({ first, second }: Region): Side {
  const openBoxes = (lines: readonly string[]): number => lines.filter((line) => line.includes("[ ]")).length;
  if (first.length === 0 || second.length === 0) return first.length === 0 ? "second" : "first";
  return openBoxes(second) > openBoxes(first) ? "second" : "first";
}
