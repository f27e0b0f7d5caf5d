import { isMarkdown } from "../../../domain/paths";
import type { RequirementStatus } from "../../../domain/vocabulary";
import { uniqueKeys, type ImportedPlan, type SourceFile } from "../../imported-plan";
import { paragraphs, textOf } from "../../note-text";
import {
  bodyOf,
  fieldOf,
  findParts,
  isHeading,
  partsIn,
  plain,
  readParts,
  sectionNamed,
  titleOf,
  type Part,
} from "./parts";
import { requirement } from "./requirements";
import { addDoc, parentFolder, propertiesBlock, propertyOf, type SpecFile, type SpecFormat } from "./spec-source";
import { linkSupersession, NUMBERED_FILE, type DecisionRecord } from "./supersession";
import { titleFromSlug } from "./titles";

export const DECISION_FOLDER =
  /^\.?(?:adrs?|madr|(?:(?:architectur(?:e|al)|design)[-_ ])?decisions?(?:[-_ ](?:records?|log))?)$/i;
const NO_RECORD =
  /(?:^|\/)(?:readme|_?index|toc|(?:(?:adr|madr|\d+|[nx]+)[-_]+)*_?template(?:[-_](?:bare|minimal|full|madr|nygard))*)\.md$/i;
const STATUS = "status|statut|estado|stato|状态|狀態|ステータス|상태|статус";
const DECISION_HEADING =
  /^(?:#+ \P{L}*|\*\*)?(?:decision(?: outcome)?|decisión|decisão|décision|entscheidung|决策|决定|決定|결정|решение)\P{L}*$/imu;

/** The first that fits wins. */
const STATUSES: readonly [RegExp, RequirementStatus][] = [
  [/^\P{L}*(?:partial|partly|amended)/iu, "active"],
  [
    /^\P{L}*(?:super[sc]eded|replaced|deprecated|rejected|withdrawn|obsolete|retired|reverted|abandoned|declined|reemplaz|rechaz|rejeit|sustitu|substitu|已?废弃|廃止|却下)/iu,
    "retired",
  ],
  [
    /^\P{L}*(?:accept|approved|adopted|decided|active|implemented|agreed|final|done|ace[pi]t|apro[bv]ad|akzeptiert|angenommen|已?(?:接受|采纳|採納)|承認|採用|승인|채택|принят)/iu,
    "active",
  ],
  [/^\P{L}*(?:propos|draft|propuest)/iu, "proposed"],
];

const statusOf = (typed: string): RequirementStatus | undefined =>
  STATUSES.find(([pattern]) => pattern.test(typed))?.[1];
/** As in "Date: 2026-01-02 | Status: Accepted". */
const INLINE_STATUS = /[|·•,]\s*status\s*:\s*(.+)/i;

const isInDecisionFolder = (path: string): boolean =>
  path
    .split("/")
    .slice(-3, -1)
    .some((name) => DECISION_FOLDER.test(name));

/** Elsewhere than in a folder of decisions, both its name and its headings have to say so. */
function isRecord({ path, text }: SourceFile): boolean {
  if (!isMarkdown(path) || NO_RECORD.test(path)) return false;
  if (isInDecisionFolder(path)) return NUMBERED_FILE.test(path) || DECISION_HEADING.test(text);
  const isNamed = /(?:^|\/)(?:adr|\d{3,}-\D)[^/]*$/i.test(path);
  return isNamed && DECISION_HEADING.test(text) && /^#+ \P{L}*(?:context|status)/imu.test(text);
}

/** Nygard's form and MADR. */
export const decisionRecords: SpecFormat = {
  name: "decision records",
  id: "adr",
  folderOf: (file) => (isRecord(file) ? parentFolder(file.path) : undefined),
  owns: (file) => isRecord(file) || isInDecisionFolder(file.path),
  read(source, plan) {
    const unique = uniqueKeys();
    const records: DecisionRecord[] = [];
    for (const file of source.files) {
      if (NO_RECORD.test(file.name))
        plan.warnings.push({ what: "Skipped an index or a template of decision records", item: file.path });
      else if (isRecord(file)) records.push(readRecord(file, unique(`${source.key}/${file.name}`), plan));
      else addDoc(plan, source, file);
    }
    for (const record of records) linkSupersession(record, records, plan);
    plan.requirements.push(...records.map(({ decision }) => decision));
  },
};

function readRecord(file: SpecFile, key: string, plan: ImportedPlan): DecisionRecord {
  const parts = readParts(file.text);
  const heading = titleOf(parts);
  const section = sectionNamed(parts, new RegExp(String.raw`^\P{L}*(?:${STATUS})(?:\P{L}*$|\s*[:：])`, "iu"));
  const top = [parts, heading, sectionNamed(parts, /^(?:metadata|links|related)/i), section].filter(
    (part) => part !== undefined,
  );
  const lines = (part: Part): string[] =>
    part.children
      .filter((child) => !isHeading(child))
      .flatMap((child) => [child, ...partsIn(child)])
      .map(({ text }) => plain(text));
  // A status section may be a history, in which the last status holds.
  const history = section ? lines(section) : [];
  const stated =
    textOf(propertyOf(file, "status")) ||
    top.map((part) => fieldOf(part, STATUS)).find(Boolean) ||
    top
      .flatMap(lines)
      .map((line) => INLINE_STATUS.exec(line)?.[1])
      .find(Boolean) ||
    (/[:：]\s*(.+)/.exec(plain(section?.text ?? ""))?.[1] ??
      history.findLast((line) => /^\P{L}*\d{4}/u.test(line) && statusOf(line)) ??
      history[0] ??
      "");
  const typed = stated.replace(/~~.*?~~\s*(?=\S)/, "");
  const known = statusOf(typed);
  // MADR makes the status optional, and a record without one is a decision that was taken.
  const status = known ?? (typed ? "proposed" : "active");
  if (!known)
    plan.warnings.push({
      what: `A decision with ${typed ? `the status "${typed}"` : "no status"} is ${status}`,
      item: file.path,
    });
  const title = heading?.text ?? (textOf(propertyOf(file, "title")) || titleFromSlug(file.name.replace(/\.md$/, "")));
  const isWhole = heading && parts.children.length === 1 && parts.source.slice(0, heading.start).trim() === "";
  // The decision comes first, since lists of rules show only how each begins.
  const outcome = findParts(parts, (part) => part.level > 1 && DECISION_HEADING.test(part.text)).slice(0, 1);
  const rest = bodyOf(isWhole ? heading : parts, outcome);
  const body = paragraphs(...outcome.map((part) => bodyOf(part)), rest, propertiesBlock(file));
  const properties = ["supersedes", "superseded by"].map((name) => `${name} ${textOf(propertyOf(file, name))}`);
  return {
    file,
    decision: requirement({ key, title, body, kind: "SAR", status }),
    header: [typed, ...properties, ...top.flatMap(lines)],
  };
}
