import { digest } from "../../../domain/ids";
import type { RequirementKind } from "../../../domain/vocabulary";
import { uniqueKeys } from "../../imported-plan";
import { bodyOf, findParts, headingsAbove, isHeading, partsIn, sentenceOf, wrappedLines, type Part } from "./parts";
import { isPlaceholder } from "./placeholders";
import { kindOf, requirement, type Stated } from "./requirements";

const LISTS_REQUIREMENTS = /^\P{L}*(?:non.?)?functional requirements?\P{L}*(?:\(.*)?$/iu;

/** Each outermost list item or numbered heading of these sections is a requirement, unless it is one already. */
export function itemsAsRequirements(
  sections: readonly Part[],
  stated: readonly Stated[],
  sourceKey: string,
  kind?: RequirementKind,
): Stated[] {
  const unique = uniqueKeys();
  const taken = new Set(stated.flatMap(({ parts }) => parts));
  return sections
    .flatMap((section) =>
      findParts(section, (part) => part.kind === "item" || (isHeading(part) && /^\d/.test(part.text))),
    )
    .filter((item) => ![item, ...partsIn(item)].some((part) => taken.has(part)) && !isPlaceholder(item.text))
    .map((item) => {
      const id = unique(digest(item.text));
      const fields = { key: `${sourceKey}/${id}`, title: sentenceOf(item), body: bodyOf(item, wrappedLines(item)) };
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
