import type { Epics } from "./bmad-stories";
import { cellsOf, findParts, isHeading, partsIn, plain, type Part } from "./parts";
import { PLACE } from "./requirements";
import type { Work } from "./work";

const PLACE_NUMBER = String.raw`\d+(?:\.\d+)*[a-z]?`;
/** Such as "Epic 2" and "Stories 1.1, 1.2 and 1.4". */
const PLACES = new RegExp(
  String.raw`\b(Epics?|Story|Stories) ?(${PLACE_NUMBER}(?:(?:, ?| ?[&/+] ?|,? and )${PLACE_NUMBER})*)`,
  "gi",
);

export function placesIn(line: string, epics: Epics): Work[] {
  return [...line.matchAll(PLACES)].flatMap(([, kind, list]) =>
    list!.match(new RegExp(PLACE_NUMBER, "gi"))!.flatMap((id) => epics.find(kind!, id) ?? []),
  );
}

/** The lines that say where requirements are met. A bare number in a table's column "Epic" is given as "Epic 2". */
export function coverageLines(file: Part): string[] {
  // A translated map is known by its lines.
  const isPlacing = ({ text }: Part): boolean => PLACE.test(/^[\w-]+\d\s*[:：]\s*(.*)/.exec(plain(text))?.[1] ?? "");
  const maps = findParts(file, (part) => (isHeading(part) ? /coverage|traceab/i.test(part.text) : isPlacing(part)));
  let header: string[] = [];
  return maps
    .flatMap((part) => (isHeading(part) ? partsIn(part) : part))
    .map((part) => {
      const cells = cellsOf(part);
      if (cells.length === 0 || header.length === 0) header = cells;
      const labelled = cells.map((cell, at) => {
        const kind = /^(?:Epic|Story|Stories)/i.exec(header[at] ?? "")?.[0];
        return kind && /^\d/.test(cell) ? `${kind} ${cell}` : cell;
      });
      return labelled.join(" | ") || part.text;
    });
}
