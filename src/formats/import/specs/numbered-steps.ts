import { findParts, isHeading, partsIn, type Part } from "./parts";

const NO_WORK = /^\P{L}*(?:roll ?back|risks?|assumptions|(?:open )?questions|references|overview|estimate|timeline)/iu;
const LIST_NUMBER = /[ \t]*\d+[.)] /y;

function isNumbered(part: Part): boolean {
  if (part.kind === "line") return false;
  LIST_NUMBER.lastIndex = part.start;
  return LIST_NUMBER.test(part.source) || /^\**(?:Step )?\d+[.):]/.test(part.text);
}

/** The work of a list with no boxes: its outermost numbered items, and each numbered heading with none below it. */
export function numberedSteps(root: Part, isAboutTasks: (part: Part) => boolean): Part[] {
  const isStep = (part: Part): boolean => isNumbered(part) && !(isHeading(part) && partsIn(part).some(isNumbered));
  const isOtherSection = (part: Part): boolean => isHeading(part) && NO_WORK.test(part.text);
  return findParts(root, (part) => isOtherSection(part) || isStep(part)).filter(
    (part) => !isOtherSection(part) && !isAboutTasks(part),
  );
}
