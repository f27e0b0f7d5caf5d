import type { AddedLine, ChangedFile, ChangeSet } from "../../domain/change-set";
import { fileChecksFor } from "../../domain/checks/checked-rules";
import { patternMatcher } from "../../domain/checks/patterns";
import { groupBy } from "../../domain/multimap";
import { bodyOf } from "../../domain/note";
import type { Named } from "../../domain/phrase";
import type { Requirement } from "../../domain/plan/item";
import type { PlanNode } from "../../domain/plan/node";
import { memoizeByVersion, type Plan } from "../../domain/plan/plan";
import { named } from "../find-notes";
import { bullets, clip, label, lines, truncate } from "../text-format";

const REASON_CHARS = 500;
const LINE_CHARS = 200;
const FILES_AT_ONCE = 2_000;

/** A change that a requirement's `forbid` or `read_only` rules out. */
export interface Violation {
  readonly rule: Named;
  /** The start of the requirement's text. */
  readonly reason: string;
  readonly path: string;
  readonly isSurelyOwn: boolean;
  /** The added line and the pattern that it matches. Missing for a file that is read-only. */
  readonly match?: { readonly line: number; readonly text: string; readonly pattern: string };
}

const matcherOf = memoizeByVersion(
  (plan) => patternMatcher(plan.requirements.flatMap(({ note }) => (note.status === "active" ? note.forbid : []))),
  "nonNodeVersion",
);

/** By file, and then by line. The rules of the `currentTasks` bind every changed file. */
export async function findViolations(
  plan: Plan,
  changes: ChangeSet,
  currentTasks: readonly PlanNode[] = [],
): Promise<Violation[]> {
  const found: Violation[] = [];
  // In batches, so that a large repository is never in memory all at once.
  for (let from = 0; from < changes.files.length; from += FILES_AT_ONCE) {
    const files = changes.files.slice(from, from + FILES_AT_ONCE);
    const bound = files.map((file) => ({ file, rules: fileChecksFor(plan, file.path, currentTasks) }));
    const scanned = bound.filter(({ file, rules }) => !file.isDeleted && rules.some(({ note }) => note.forbid[0]));
    const added = scanned.length > 0 ? await changes.addedLines(scanned.map(({ file }) => file.path)) : [];
    const addedTo = groupBy(added, ({ path }) => path);
    for (const { file, rules } of bound) {
      for (const rule of rules) if (rule.note.readOnly && rule.note.files.length > 0) found.push(violation(rule, file));
      for (const line of addedTo.get(file.path) ?? [])
        found.push(...violationsIn(plan, file, line, rules, currentTasks));
    }
  }
  return found;
}

function violationsIn(
  plan: Plan,
  file: ChangedFile,
  { line, text, movedFrom }: AddedLine,
  rules: readonly Requirement[],
  currentTasks: readonly PlanNode[],
): Violation[] {
  const matching = matcherOf(plan)(text);
  if (matching.length === 0) return [];
  // A line that was moved is new only to the rules that didn't bind it where it was.
  const former = movedFrom === undefined ? [] : fileChecksFor(plan, movedFrom, currentTasks);
  return rules.flatMap((rule) => {
    const pattern = rule.note.forbid.find((each) => matching.includes(each));
    if (pattern === undefined || former.includes(rule)) return [];
    return { ...violation(rule, file), match: { line, text: clip(text, LINE_CHARS), pattern } };
  });
}

function violation(rule: Requirement, { path, isSurelyOwn }: ChangedFile): Violation {
  return { rule: named(rule), reason: reasonOf(rule), path, isSurelyOwn };
}

export function reasonOf(rule: Requirement): string {
  return clip(bodyOf(rule.note), REASON_CHARS);
}

/** Each broken rule with its reason, and the first places that break it. */
export function violationsText(violations: readonly Violation[], maxRules = 10, maxPlaces = 10): string {
  const byRule = [...groupBy(violations, ({ rule }) => rule.id).values()];
  const ruleText = (places: Violation[]): string =>
    lines(
      `Breaks ${label(places[0]!.rule)}: ${places[0]!.reason}`,
      bullets(truncate(places, maxPlaces, placeText), String),
    );
  return lines(
    ...byRule.slice(0, maxRules).map(ruleText),
    byRule.length > maxRules && `And ${byRule.length - maxRules} more rules.`,
  );
}

function placeText({ path, match }: Violation): string {
  return match
    ? `${path}:${match.line}: ${match.text} (matches the forbidden pattern ${clip(match.pattern, LINE_CHARS)})`
    : `${path} is read-only`;
}
