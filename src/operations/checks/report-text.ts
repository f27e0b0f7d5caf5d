import { quoted } from "../../domain/checks/check";
import { fenced } from "../../formats/note-text";
import { bullets, clip, inline, label, lines, paragraphs, truncate } from "../text-format";
import { missingWorkText } from "../work/missing-work-text";
import type { CheckReport, CommandReport } from "./check-report";
import { violationsText } from "./violations";

const MAX_COMMANDS = 8;

const withStatus = ({ commands }: CheckReport, wanted: CommandReport["status"]): CommandReport[] =>
  commands.filter(({ status }) => status === wanted);

const listOf = (commands: readonly CommandReport[]): string =>
  clip(commands.map(({ command }) => quoted(command)).join(", "), 1_000);

/** What failed, with each rule, its reason, and the line or the end of the output. */
export function failuresText(report: CheckReport): string {
  const unsure = [...new Set(report.violations.flatMap(({ path, isSurelyOwn }) => (isSurelyOwn ? [] : path)))];
  return paragraphs(
    violationsText(report.violations),
    unsure.length > 0 &&
      `A person may be working in this checkout too. If you did not make the change in ${clip(unsure.join(", "), 400)}, don't revert it: tell the user, or hand the work in with review: true.`,
    commandFailuresText(report),
  );
}

export function commandFailuresText(report: CheckReport): string {
  const failureText = ({ command, from, reason, ending, output }: CommandReport): string =>
    lines(
      `${quoted(command)} ${ending}. It is required by ${label(from)}${reason ? `: ${reason}` : "."}`,
      output && `The end of its output:\n${fenced(output, "")}`,
    );
  return paragraphs(...withStatus(report, "failed").slice(0, MAX_COMMANDS).map(failureText));
}

/** All of a report but its failures. */
export function otherResultsText(report: CheckReport): string {
  const rules = inline(truncate(report.keptRules, 10, (rule) => rule));
  const passed = [listOf(withStatus(report, "passed")), rules].filter(Boolean);
  const [excused, untrusted, running] = (["known-to-fail", "untrusted", "running"] as const).map((status) =>
    listOf(withStatus(report, status)),
  );
  return lines(
    passed.length > 0 && `Passed: ${passed.join(", ")}`,
    excused && `Warning: ${excused} failed, and is marked as known to fail. Make sure that this work added no failure.`,
    running && `Still running: ${running}.`,
    running &&
      report.wasRestarted &&
      "It was started again, since files changed after the last call. If it writes files itself, put those in .gitignore.",
    untrusted &&
      `Not run, since no person has trusted it for this repository: ${untrusted}.${trustHint(report.trustCommand)}`,
    report.untestedBranch &&
      `No command was run, since the task's commits are on the branch ${clip(report.untestedBranch, 200)}, and not in this worktree. Switch to that branch, or merge it, and call again.`,
    report.missingWork && missingWorkText(report.missingWork),
    report.hasNoChanges && "The task has changed no file in this worktree. Work in any other was not checked.",
    report.lacksGit && "The rules about changed files were not checked, since git can't tell what changed here.",
    report.problems.length > 0 && "These problems kept a check from being made:",
    bullets(
      truncate(report.problems, 10, (problem) => problem),
      ({ path, line, message, fix }) => `${path}:${line}: ${message}. ${fix}.`,
    ),
  );
}

/** A sentence to append. There is no such command where the project's code can't be reached. */
export function trustHint(trustCommand: string | undefined): string {
  return trustCommand ? ` The user can run this in their own terminal, in the code's folder: ${trustCommand}` : "";
}
