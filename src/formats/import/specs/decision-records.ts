import { isMarkdown } from "../../../domain/paths";
import { uniqueKeys, type ImportedPlan, type SourceFile } from "../../imported-plan";
import { paragraphs, textOf } from "../../note-text";
import { readStatusText, statusOf } from "./decision-status";
import { bodyOf, findParts, readParts, titleOf } from "./parts";
import { requirement } from "./requirements";
import { addDoc, parentFolder, propertiesBlock, propertyOf, type SpecFile, type SpecFormat } from "./spec-source";
import { linkSupersession, NUMBERED_FILE, type DecisionRecord } from "./supersession";
import { titleFromSlug } from "./titles";

export const DECISION_FOLDER =
  /^\.?(?:adrs?|madr|(?:(?:architectur(?:e|al)|design)[-_ ])?decisions?(?:[-_ ](?:records?|log))?)$/i;
const NO_RECORD =
  /(?:^|\/)(?:readme|_?index|toc|(?:(?:adr|madr|\d+|[nx]+)[-_]+)*_?template(?:[-_](?:bare|minimal|full|madr|nygard))*)\.md$/i;
const DECISION_HEADING =
  /^(?:#+ \P{L}*|\*\*)?(?:decision(?: outcome)?|decisión|decisão|décision|entscheidung|决策|决定|決定|결정|решение)\P{L}*$/imu;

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
  const title = heading?.text ?? (textOf(propertyOf(file, "title")) || titleFromSlug(file.name.replace(/\.md$/, "")));
  const { typed, header } = readStatusText(file, parts, title);
  const known = statusOf(typed);
  // MADR makes the status optional, and a record without one is a decision that was taken.
  const status = known ?? (typed ? "proposed" : "active");
  if (!known)
    plan.warnings.push({
      what: `A decision with ${typed ? `the status "${typed}"` : "no status"} is ${status}`,
      item: file.path,
    });
  const isWhole = heading && parts.children.length === 1 && parts.source.slice(0, heading.start).trim() === "";
  // The decision comes first, since lists of rules show only how each begins.
  const outcome = findParts(parts, (part) => part.level > 1 && DECISION_HEADING.test(part.text)).slice(0, 1);
  const rest = bodyOf(isWhole ? heading : parts, outcome);
  const body = paragraphs(...outcome.map((part) => bodyOf(part)), rest, propertiesBlock(file));
  const properties = ["supersedes", "superseded by"].map((name) => `${name} ${textOf(propertyOf(file, name))}`);
  return {
    file,
    decision: requirement({ key, title, body, kind: "SAR", status }),
    header: [typed, ...properties, ...header],
  };
}
