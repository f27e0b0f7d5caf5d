import { Multimap } from "../../domain/multimap";
import { lineEndOf } from "../properties/frontmatter";
import { mapSides, mergeValue, type Sides } from "./sides";

const BOM = "\uFEFF";

/** With no byte order mark, and with "\n" after every line. */
export function withPlainLineEnds(text: string): string {
  const plain = (text.startsWith(BOM) ? text.slice(1) : text).replaceAll("\r\n", "\n");
  return plain === "" || plain.endsWith("\n") ? plain : `${plain}\n`;
}

/** Gives a merged text the line ends, byte order mark and last line end of the texts that it was merged from. */
export function withLineEndsOf(sides: Sides<string>, merged: string): string {
  const bom = mergeValue(mapSides(sides, (text) => text.startsWith(BOM)));
  const endsOpen = mergeValue(mapSides(sides, (text) => text !== "" && !text.endsWith("\n")));
  const usual = mergeValue(mapSides(sides, lineEndOf));
  const ends = mapSides(sides, endsByLine);
  const seen = new Map<string, number>();
  const text = merged.replace(/([^\n]*)\n/g, (_all, line: string) => {
    const nth = seen.get(line) ?? 0;
    seen.set(line, nth + 1);
    const { base, first, second } = mapSides(ends, (each) => each.get(line)[nth]);
    const isInAll = base && first && second;
    return line + (isInAll ? mergeValue({ base, first, second }) : usual);
  });
  return (bom ? BOM : "") + (endsOpen ? text.replace(/\r?\n$/, "") : text);
}

/** A file may mix the two kinds. */
function endsByLine(text: string): Multimap<string, string> {
  const ends = new Multimap<string, string>();
  for (const line of (text.startsWith(BOM) ? text.slice(1) : text).split("\n").slice(0, -1)) {
    if (line.endsWith("\r")) ends.add(line.slice(0, -1), "\r\n");
    else ends.add(line, "\n");
  }
  return ends;
}
