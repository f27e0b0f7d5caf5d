import { priorityWords, statusWords } from "../../domain/spellings";
import type { Priority, Status } from "../../domain/vocabulary";
import type { ImportedPlan } from "../imported-plan";

/** What other trackers' statuses come closest to. The first that fits wins. */
const STATUS_GUESSES: readonly [RegExp, Status][] = [
  [
    /won.?t|cancel|duplicate|reject|declin|obsolete|abandon|invalid|cannot reproduce|not a bug|skipped|supersed/,
    "cancelled",
  ],
  [/defer|icebox|someday|triage|idea|pinned|postpon/, "draft"],
  [
    /^(?!.*block).*(?:review|\bqa\b|test|verif(?!ied)|\buat\b|(?:for|to|pending|awaiting) (?:release|deploy|merge))/,
    "in-review",
  ],
  [/\bblock|hold|wait|paused/, "blocked"],
  [/^(?:new|ready|selected|reopened|planned|next|unstarted|not )/, "todo"],
  [/\b(?:done|closed|resolved|fixed|shipped|released|deployed|merged|implemented|verified)\b/, "done"],
  [/progress|develop|\bactive|working|hooked/, "in-progress"],
];

const PRIORITY_GUESSES: readonly [RegExp, Priority][] = [
  [/^(?:p?0|highest|urgent|critical|blocker|must)/, "P1"],
  [/^(?:major|should)/, "P2"],
  [/^(?:p?[4-9]$|lowest|minor|trivial|could)/, "P3"],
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
  if (/^(?:no priority|none|)$/i.test(typed)) return undefined;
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
