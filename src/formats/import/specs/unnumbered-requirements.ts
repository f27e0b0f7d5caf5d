import { digest } from "../../../domain/ids";
import type { RequirementKind } from "../../../domain/vocabulary";
import { uniqueKeys } from "../../imported-plan";
import { FUNCTIONAL, NON_FUNCTIONAL, REQUIREMENT_LABEL } from "../languages/spec-words";
import {
  bodyOf,
  cellsOf,
  findParts,
  headingsAbove,
  isHeading,
  partsIn,
  sentenceOf,
  wrappedLines,
  type Part,
} from "./parts";
import { isPlaceholder } from "./placeholders";
import { kindOf, requirement, type Stated } from "./requirements";

const KIND = String.raw`(?:${NON_FUNCTIONAL}|${FUNCTIONAL})\p{L}{0,4}`;
const LISTS_REQUIREMENTS = new RegExp(
  String.raw`^\P{L}*(?:${KIND} ?(?:${REQUIREMENT_LABEL})|(?:${REQUIREMENT_LABEL}) ${KIND})[^\p{L}(]*(?:\(.*)?$`,
  "iu",
);

const isRow = (part: Part | undefined): boolean => part?.text.startsWith("|") === true;

/** A section's outermost list items and numbered headings. With none of these, the rows of its tables. */
function entriesOf(section: Part): Part[] {
  const items = findParts(section, (part) => part.kind === "item" || (isHeading(part) && /^\d/.test(part.text)));
  if (items.length > 0) return items;
  // A table's first row is its header.
  return partsIn(section).filter((part, at, all) => isRow(part) && isRow(all[at - 1]) && /\p{L}/u.test(part.text));
}

/** Each entry of these sections is a requirement, unless it is one already. */
export function itemsAsRequirements(
  sections: readonly Part[],
  stated: readonly Stated[],
  sourceKey: string,
  kind?: RequirementKind,
): Stated[] {
  const unique = uniqueKeys();
  const taken = new Set(stated.flatMap(({ parts }) => parts));
  return sections
    .flatMap(entriesOf)
    .filter((item) => ![item, ...partsIn(item)].some((part) => taken.has(part)) && !isPlaceholder(item.text))
    .map((item) => {
      const id = unique(digest(item.text));
      const title = cellsOf(item).join(": ") || sentenceOf(item);
      const fields = { key: `${sourceKey}/${id}`, title, body: bodyOf(item, wrappedLines(item)) };
      return { id, parts: [item], requirement: requirement({ ...fields, kind: kind ?? kindOf("", item) }) };
    });
}

/** Adds the items under "Functional Requirements" and "Non-Functional Requirements", where that section numbers none. */
export function withUnnumbered(file: Part, stated: readonly Stated[], sourceKey: string): Stated[] {
  const taken = new Set(stated.flatMap(({ parts }) => parts));
  const sections = findParts(file, (part) => isHeading(part) && LISTS_REQUIREMENTS.test(part.text)).filter(
    (section) => ![section, ...headingsAbove(section), ...partsIn(section)].some((part) => taken.has(part)),
  );
  return [...stated, ...itemsAsRequirements(sections, stated, sourceKey)];
}
