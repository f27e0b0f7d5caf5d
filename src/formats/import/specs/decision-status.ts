import type { RequirementStatus } from "../../../domain/vocabulary";
import type { SourceFile } from "../../imported-plan";
import { textOf } from "../../note-text";
import { readCheckbox } from "../../outline/checkbox";
import { STATUS_LABEL } from "../languages/spec-words";
import { fieldOf, isHeading, partsIn, plain, sectionNamed, titleOf, type Part } from "./parts";
import { propertyOf } from "./spec-source";

const STATUS_HEADING = new RegExp(String.raw`^\P{L}*(?:${STATUS_LABEL})(?:\P{L}*$|\s*[:：])`, "iu");
/** As in "Date: 2026-01-02 | Status: Accepted". */
const INLINE_STATUS = /[|·•,]\s*status\s*:\s*(.+)/i;
/** As in "This ADR has been superseded by 14", and "Logging [deprecated]" in a title. */
const NOTICE =
  /(?:^\P{L}*|[[(]|\bthis (?:adr|decision|record) (?:is|was|has been) (?:now )?)(super[sc]eded|deprecated|rejected|withdrawn|obsolete)(?:[\]).:]|\s+(?:by|on|in favou?r)\b|$)/iu;

/** The first that fits wins. */
const STATUSES: readonly [RegExp, RequirementStatus][] = [
  [/^\P{L}*(?:partial|partly|amended)/iu, "active"],
  [
    /^\P{L}*(?:super[sc]eded|replaced|deprecated|rejected|withdrawn|obsolete|retired|reverted|abandoned|declined|reemplaz|rechaz|rejeit|sustitu|substitu|remplac|rejet|dépréci|ersetzt|abgelehnt|veraltet|已?被?(?:废弃|廢棄|弃用|取代|替代|拒绝)|廃止|却下|置換|폐기|대체|зам[еі]н|отклон|відхил|устар|застар)/iu,
    "retired",
  ],
  [
    /^\P{L}*(?:accept|accett|approved|adopted|decided|active|implemented|agreed|final|done|ace[pi]t|apro[bv]ad|akzeptiert|angenommen|已?(?:接受|采纳|採納|通过|完成)|承認|採用|採択|승인|채택|прий?нят)/iu,
    "active",
  ],
  [/^\P{L}*(?:propos|draft|propuest|vorgeschlagen|提议|提案|草案|제안|предлож|запропон)/iu, "proposed"],
];

export const statusOf = (typed: string): RequirementStatus | undefined =>
  STATUSES.find(([pattern]) => pattern.test(typed))?.[1];

/** A template's list of the statuses to choose from, left in place. */
const isLegend = (line: string): boolean => line.split(/[/|,:：]/).filter(statusOf).length >= 4;

/** The lines directly in a part. Of a list of boxes, only the ticked ones say anything. */
function linesOf(part: Part): string[] {
  return part.children
    .filter((child) => !isHeading(child))
    .flatMap((child) => [child, ...partsIn(child)])
    .map(({ text }) => readCheckbox(plain(text)))
    .filter(({ box, text }) => box !== "todo" && !isLegend(text))
    .map(({ text }) => text);
}

/** A record's status as it was typed, and all the lines that may say more about it. */
export function readStatusText(file: SourceFile, parts: Part, title: string): { typed: string; header: string[] } {
  const section = sectionNamed(parts, STATUS_HEADING);
  const top = [parts, titleOf(parts), sectionNamed(parts, /^(?:metadata|links|related)/i), section].filter(
    (part) => part !== undefined,
  );
  const header = top.flatMap(linesOf);
  // A status section may be a history, in which the last status holds.
  const history = section ? linesOf(section) : [];
  const firstMatch = (pattern: RegExp, lines: string[]) => lines.map((line) => pattern.exec(line)?.[1]).find(Boolean);
  const stated =
    textOf(propertyOf(file, "status")) ||
    top.map((part) => fieldOf(part, STATUS_LABEL)).find(Boolean) ||
    firstMatch(INLINE_STATUS, header) ||
    /[:：]\s*(.+)/.exec(plain(section?.text ?? ""))?.[1] ||
    history.findLast((line) => /^\P{L}*\d{4}/u.test(line) && statusOf(line)) ||
    history[0] ||
    firstMatch(NOTICE, [title, ...header]);
  return { typed: (stated ?? "").replace(/~~.*?~~\s*(?=\S)/, ""), header };
}
