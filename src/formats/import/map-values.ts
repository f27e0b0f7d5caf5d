import { priorityWords, statusWords } from "../../domain/spellings";
import type { Priority, Status } from "../../domain/vocabulary";
import type { ImportedPlan } from "../imported-plan";

/** What other trackers' statuses come closest to. The first that fits wins. */
const STATUS_GUESSES: readonly [RegExp, Status][] = [
  [
    /won.?t|cancel|duplicate|reject|declin|obsolete|abandon|invalid|can.?(?:no)?t reproduce|not reproducible|skipped|supersed|withdr[ae]w|discard|dropped|descoped|out of (?:scope|date)|outdated|^incomplete$|not (?:an? (?:bug|problem|issue|defect)|needed|required|planned|doing|applicable)|no longer|will not|(?:as|by) design|as (?:intended|expected)|works for me|gone away|timed out|auto.?closed|expired|^moved/,
    "cancelled",
  ],
  [/defer|icebox|someday|triage|idea|pinned|postpon|parked|shelved|^later$/, "draft"],
  [
    /^(?!.*block).*(?:review|\bqa\b|test|verif(?!ied)|\buat\b|(?:for|to|pending|awaiting) (?:release|deploy|merge))/,
    "in-review",
  ],
  [/\bblock|hold|wait|paused/, "blocked"],
  [/^(?:new|ready|selected|reopened|planned|next|unstarted|not )/, "todo"],
  [
    /\b(?:done|closed|resolved|fixed|shipped|released|deployed|merged|implemented|verified|delivered|answered)\b/,
    "done",
  ],
  [/progress|develop|\bactive|working|hooked/, "in-progress"],
];

const PRIORITY_GUESSES: readonly [RegExp, Priority][] = [
  // A number says more than the word beside it, as in "P2-High" and "Major - P3".
  [/^(?:p|prio(?:rity)?|sev)? ?[01](?!\d)|\bp[01]\b/, "P1"],
  [/^(?:p|prio(?:rity)?|sev)? ?2(?!\d)|\bp2\b/, "P2"],
  [/^(?:p|prio(?:rity)?|sev)? ?[3-9](?!\d)|\bp[3-9]\b/, "P3"],
  [/\b(?:low|minor|trivial|could|nice to have|optional|cosmetic|not (?:urgent|important))/, "P3"],
  [/\b(?:high|urgent|critical|block|must|immediate|show.?stopper|emergency|asap)/, "P1"],
  [/\b(?:medium|normal|major|should|moderate|important|standard)/, "P2"],
];

export function closestStatus(typed: string): Status | undefined {
  return statusWords.read(typed) ?? STATUS_GUESSES.find(([pattern]) => pattern.test(typed.toLowerCase()))?.[1];
}

/** Maps another tool's status, and reports a guess. An unknown one becomes a draft, so that no agent takes it. */
export function mapStatus(typed: string, item: string, plan: ImportedPlan, otherwise: Status = "draft"): Status {
  const exact = typed ? statusWords.read(typed.normalize("NFKC")) : "todo";
  if (exact) return exact;
  const status = closestStatus(typed) ?? otherwise;
  plan.warnings.push({ what: `Status "${typed}" was read as ${status}`, item });
  return status;
}

export function mapPriority(typed: string, item: string, plan: ImportedPlan): Priority | undefined {
  if (/^(?:no priority|none|undefined|unprioriti[sz]ed|not set|)$/i.test(typed)) return undefined;
  const exact = priorityWords.read(typed);
  if (exact) return exact;
  const priority = PRIORITY_GUESSES.find(([pattern]) => pattern.test(typed.toLowerCase()))?.[1];
  plan.warnings.push({ what: `Priority "${typed}" was ${priority ? `read as ${priority}` : "left out"}`, item });
  return priority;
}

/** Obsidian's tags ignore case, so `Bug` and `bug` are one. */
export function tagsFrom(labels: readonly string[]): string[] {
  return [...new Set(labels.filter(Boolean).map((label) => label.toLowerCase()))];
}
