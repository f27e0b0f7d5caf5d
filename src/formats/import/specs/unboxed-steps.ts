import { TASKS_LABEL } from "../languages/spec-words";
import { findParts, headingsAbove, isHeading, partsIn, plain, type Part } from "./parts";
import { isPlaceholder } from "./placeholders";

const NO_WORK =
  /^\P{L}*(?:roll ?back|risks?|assumptions|(?:open )?questions|references|overview|estimate|timeline|(?:goals?|context|background|prerequisites|(?:relevant |affected )?files|table of contents)\P{L}*$)/iu;
const LISTS_WORK = new RegExp(String.raw`${TASKS_LABEL}|\bsteps\b|^\P{L}*phase`, "iu");
const LIST_NUMBER = /[ \t]*\d+[.)] /y;
const STEP_NUMBER = /^\**(?:Step )?\d+[.):]/;
/** Markdown makes no list of `1.1 Table`. "2.5 seconds" is no such line. */
const DOTTED_NUMBER = /^\**\d+(?:\.\d+)+[.:]?\**\s+\P{Ll}/u;
/** A bullet about the list, or one that says that it is empty. */
const NO_STEP =
  /^(?:(?:input|prerequisites|status|spec|plan|design|feature|branch|date|created|owner|goal|purpose|notes?) ?[:：]|(?:tbd|todo|none|n\/a|no tasks(?: yet)?)\W*$)/i;

export const isOtherSection = (part: Part): boolean => isHeading(part) && NO_WORK.test(part.text);

function isNumbered(part: Part): boolean {
  if (part.kind === "line") return DOTTED_NUMBER.test(part.text);
  LIST_NUMBER.lastIndex = part.start;
  return LIST_NUMBER.test(part.source) || STEP_NUMBER.test(part.text);
}

/** What may be a step, the surest first. A numbered heading with numbers below it only groups them. */
const KINDS_OF_STEP: readonly ((part: Part) => boolean)[] = [
  (part) => isNumbered(part) && !(isHeading(part) && partsIn(part).some(isNumbered)),
  ({ kind, text, parent }) => kind === "line" && parent!.kind !== "item" && STEP_NUMBER.test(text),
  (part) => part.kind === "item" && headingsAbove(part).some(({ level, text }) => level > 1 && LISTS_WORK.test(text)),
  ({ kind }) => kind === "item",
];

/** The work of a list with no boxes: the outermost steps of the first kind that it has. */
export function unboxedSteps(root: Part, isText: (part: Part) => boolean): Part[] {
  const isWork = (part: Part): boolean =>
    !isOtherSection(part) && !isText(part) && !NO_STEP.test(plain(part.text)) && !isPlaceholder(part.text);
  for (const isStep of KINDS_OF_STEP) {
    const steps = findParts(root, (part) => isOtherSection(part) || isStep(part)).filter(isWork);
    if (steps.length > 0) return steps;
  }
  return [];
}
