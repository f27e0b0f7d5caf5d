import { REQUIREMENT_LABEL } from "../languages/spec-words";
import { numbersIn } from "./ids";
import { requirementIdsIn, type Stated } from "./requirements";

const REFERENCES = new RegExp(String.raw`(?:${REQUIREMENT_LABEL}|\breqs?\b\.?)[*_]*[:：]?[*_]*\s*\[?(R?\d.*)`, "gi");
/** Remarks in brackets, ids such as `NFR-2`, and the letter of `R2`. */
const NO_NUMBER = /\([^)]*\)|\b[A-Z]+-\d[\d.]*|\bR(?=\d)/g;
const LETTERED = /^(R|REQ)(\d+)/;

/** Finds the requirements that a task names. Kiro writes `_Requirements: 2.1_` also where the heading is "R2". */
export function referenceFinder(stated: readonly Stated[]): (text: string) => string[] {
  const letters = new Map<string, string>();
  for (const { id } of stated) {
    const [, letter = "", number = id] = LETTERED.exec(id) ?? [];
    // Beside a "Requirement 2", "R2" is something else.
    if (!letter || !letters.has(number)) letters.set(number, letter);
  }
  const asStated = (number: string): string => (letters.get(number.split(".")[0]!) ?? "") + number;
  return (text) => [
    ...[...text.matchAll(REFERENCES)].flatMap(([, list = ""]) => numbersIn(list.replace(NO_NUMBER, "")).map(asStated)),
    ...requirementIdsIn(text),
  ];
}
