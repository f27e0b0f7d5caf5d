import type { CheckOutcome, CheckRecord, CheckResult, CheckStamp } from "../../domain/checks/check-record";
import type { Named } from "../../domain/phrase";
import type { Problem } from "../../domain/problems";
import { clip, label } from "../text-format";
import type { ListedWork } from "../work/work-query";
import type { Violation } from "./violations";

const MAX_LOGGED_RULES = 10;

export interface CommandReport {
  readonly command: string;
  /** The project, node or requirement that asks for it. */
  readonly from: Named;
  /** A requirement's text. */
  readonly reason?: string;
  readonly status: "passed" | "failed" | "known-to-fail" | "untrusted" | "running";
  readonly ending?: string;
  /** The end of its output, if it failed. */
  readonly output?: string;
}

/** What the checks found for one set of changes. */
export interface CheckReport {
  readonly outcome: CheckOutcome | "running";
  /** The rules whose `forbid` or `read_only` binds a changed file, and is not broken. */
  readonly keptRules: readonly Named[];
  readonly violations: readonly Violation[];
  readonly commands: readonly CommandReport[];
  /** What a person runs to trust the commands. */
  readonly trustCommand?: string;
  readonly wasRestarted: boolean;
  /** Mistakes in notes that kept a check from being made. */
  readonly problems: readonly Problem[];
  /** There are rules about changed files, but git can't tell which changed. */
  readonly lacksGit: boolean;
  /** No command was run, since the task's commits are on this branch and not in the worktree. */
  readonly untestedBranch?: string;
  /** No check could pass, since the worktree lacks this part of the task's work. */
  readonly missingWork?: ListedWork;
  /** The task changed nothing in the caller's worktree. */
  readonly hasNoChanges: boolean;
  readonly commit?: string;
  readonly hasUncommitted: boolean;
  /** Only for a task's work. */
  readonly stamps?: readonly CheckStamp[];
}

export function outcomeOf(report: Omit<CheckReport, "outcome">): CheckReport["outcome"] {
  const has = (wanted: CommandReport["status"]): boolean => report.commands.some(({ status }) => status === wanted);
  if (report.violations.length > 0 || has("failed")) return "failed";
  if (has("running")) return "running";
  const lacksCode = report.lacksGit || report.untestedBranch || report.missingWork;
  if (has("untrusted") || report.problems.length > 0 || lacksCode) return "unverified";
  return report.commands.length + report.keptRules.length > 0 ? "passed" : "none";
}

/** The report as the task's log keeps it. */
export function recordOf(report: CheckReport): CheckRecord {
  const { outcome, commit, hasUncommitted, violations, problems, stamps } = report;
  const broken = new Map(violations.map(({ rule }) => [rule.id, rule]));
  const line = (result: CheckResult["result"], name: string): CheckResult => ({ result, name, isCommand: false });
  const ruleLines = (result: CheckResult["result"], rules: readonly Named[]): CheckResult[] => [
    ...rules.slice(0, MAX_LOGGED_RULES).map((rule) => line(result, `rule ${clip(label(rule), 200)}`)),
    ...(rules.length > MAX_LOGGED_RULES ? [line(result, `${rules.length - MAX_LOGGED_RULES} more rules`)] : []),
  ];
  const results = [
    ...report.commands.map(({ command, status }): CheckResult => {
      const result = status === "untrusted" || status === "running" ? "unverified" : status;
      return { result, name: clip(command, 500), isCommand: true };
    }),
    ...ruleLines("failed", [...broken.values()]),
    ...ruleLines("passed", report.keptRules),
    ...(problems.length > 0 ? [line("unverified", "checks in notes that have a problem")] : []),
    ...(report.untestedBranch ? [line("unverified", "the commands, since its branch was not checked out")] : []),
    ...(report.missingWork ? [line("unverified", "its earlier work, which the checkout lacked")] : []),
    ...(report.lacksGit ? [line("unverified", "rules about changed files, which need git")] : []),
  ];
  return { outcome: outcome === "running" ? "unverified" : outcome, commit, hasUncommitted, results, stamps };
}
