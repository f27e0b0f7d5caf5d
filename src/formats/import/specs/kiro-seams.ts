import type { ImportedPlan } from "../../imported-plan";
import type { SpecFile } from "./spec-source";

const BREAK = String.raw`(?:\r?\n)?`;
const SPACE = String.raw`(?: ?\r?\n ?| )`;
const breakable = (word: string): string => [...word].join(BREAK);
const BOX = String.raw`(?<!-)-${SPACE}\[${BREAK}[ xX~-]${BREAK}\]${BREAK}\*?${SPACE}\d`;
const HEADING = String.raw`(?:#${BREAK}){1,3}#${SPACE}(?:${breakable("Requirement")}|${breakable("Phase")})${SPACE}\d`;
/** A task or heading, the end of the text that it is stuck to, and the rest of its line if that is broken off. */
const SEAM = new RegExp(
  String.raw`(?=[-#])(?<=(_ {0,4}|[\p{L}\p{N}.)*])?)(${BOX}|${HEADING})(.{0,8}\r?\n(?=[ \t]*[^\s#*-]))?`,
  "gu",
);
const LINE_BREAK = /\r?\n/;

/**
 * Where Kiro adds to a file, it often puts the line break a few characters too late, as in `_Requirements: 1.2_- [`
 * and then ` ] 4. Form`. To markdown, that task would be a part of the text above.
 */
export function withMendedSeams(file: SpecFile, plan: ImportedPlan): SpecFile {
  if (!/(?:^|\/)(?:tasks|requirements)\.md$/.test(file.name)) return file;
  const mend = (whole: string, stuckTo: string | undefined, start: string, rest: string | undefined): string => {
    const isBroken = LINE_BREAK.test(start);
    if (!stuckTo && !isBroken) return whole;
    const joined = start.replace(LINE_BREAK, "").replace(/^(-|#+)(?=[[A-Z])|\]\*?(?=\d)/, "$& ");
    plan.warnings.push({ what: "Mended a line break that was out of place", item: `${file.path}: ${joined}` });
    const newLine = stuckTo ? `\n${/ *$/.exec(stuckTo)![0]}` : "";
    return newLine + joined + (isBroken ? (rest ?? "") : (rest ?? "").replace(LINE_BREAK, ""));
  };
  return { ...file, text: file.text.replace(SEAM, mend) };
}
