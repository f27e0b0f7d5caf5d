import { type ImportedPlan, type ImportedRequirement } from "../../imported-plan";
import { type SpecFile } from "./spec-source";

export const NUMBERED_FILE = /(?:^|\/)(?:[a-z]{0,3}dr[-_ ]?)?(\d+)[^/]*\.md$/i;
const REPLACES = /\b(?:super[sc]edes|replaces)\b/i;
const REPLACED_BY = /\b(?:super[sc]eded|replaced)[-_ ]by\b/i;
const IN_PART = /\bin part\b|partial|partly|\bparts? of\b|\bonly\b|\bsection\b|§|\bportion/i;

export interface DecisionRecord {
  readonly file: SpecFile;
  readonly decision: ImportedRequirement;
  /** Its statements about its own standing. */
  readonly header: string[];
}

/** Either record may name the other. One that is replaced only in part goes on binding. */
export function linkSupersession(record: DecisionRecord, records: readonly DecisionRecord[], plan: ImportedPlan): void {
  for (const sentence of new Set(
    record.header.flatMap((line) =>
      line
        .split(/;|\.\s+(?=[A-Z]\w+ (?:by|\[))|(?=\b(?:amend|relate|extend|refine|see )|super[sc]ede)/i)
        .map((each) => (IN_PART.test(line) ? `${each} in part` : each)),
    ),
  )) {
    const isReplaced = REPLACED_BY.test(sentence);
    const rest = sentence.split(isReplaced ? REPLACED_BY : REPLACES)[1];
    for (const other of rest?.trim() ? recordsNamedIn(rest, records).filter((each) => each !== record) : []) {
      const [newer, older] = isReplaced ? [other.decision, record.decision] : [record.decision, other.decision];
      if (IN_PART.test(sentence) && older.status !== "retired") {
        plan.warnings.push({ what: "Is superseded only in part, so it still binds", item: older.title });
      } else if (!newer.supersedes.includes(older.key)) newer.supersedes.push(older.key);
    }
  }
}

/** By a link to its file, or else by its number. */
function recordsNamedIn(text: string, records: readonly DecisionRecord[]): DecisionRecord[] {
  if (/^\P{L}*(?:none|nothing|n\/a)\b/iu.test(text)) return [];
  const linked = records.filter(({ file }) => text.toLowerCase().includes(file.name));
  const numbers = [...text.matchAll(/(?:ADR[- ]?|^[\s:|[#]*|, )(\d+)(?![-\d]\d)/gi)].map(([, number]) =>
    Number(number),
  );
  return linked.length > 0
    ? linked
    : records.filter(({ file }) => numbers.includes(Number(NUMBERED_FILE.exec(file.name)?.[1])));
}
