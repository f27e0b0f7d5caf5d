import type { ChangeScope } from "../../domain/change-set";
import { Refusal } from "../../domain/refusal";
import type { Session } from "../session";
import { clip, count, lines, paragraphs } from "../text-format";
import { outcomeOf, type CheckReport } from "./check-report";
import { projectsHere } from "./projects-here";
import { commandFailuresText, otherResultsText } from "./report-text";
import { runChecks } from "./run-checks";

export interface CodeCheck extends CheckReport {
  /** How many were looked at. */
  readonly files: number;
}

/** The checks apart from any task, for CI and git's hooks. */
export async function checkCode(
  session: Session,
  { pid, scope, verify }: { pid?: string; scope: ChangeScope; verify?: boolean },
): Promise<CodeCheck> {
  const options = { skipsCommands: !verify, skipsReadOnly: scope.kind === "all" };
  const reports: CodeCheck[] = [];
  for (const plan of await projectsHere(session, pid)) {
    const changes = await session.workspace?.codeOf(plan).changesIn(scope);
    if (!changes) throw new Refusal("set-up", `The code of ${plan.project.title} is not in a git repository.`);
    reports.push({ files: changes.files.length, ...(await runChecks(session, { plan, changes, ...options })) });
  }
  return reports.reduce(combine);
}

function combine(a: CodeCheck, b: CodeCheck): CodeCheck {
  const both = {
    ...a,
    files: Math.max(a.files, b.files),
    keptRules: [...a.keptRules, ...b.keptRules],
    violations: [...a.violations, ...b.violations],
    commands: [...a.commands, ...b.commands],
    problems: [...a.problems, ...b.problems],
    trustCommand: a.trustCommand ?? b.trustCommand,
  };
  return { ...both, outcome: outcomeOf(both) };
}

/** Each violation is a line that editors and CI systems can follow. */
export function codeCheckText(report: CodeCheck): string {
  const { violations, files } = report;
  const rules = new Map(violations.map((violation) => [violation.rule.id, violation]));
  return paragraphs(
    violations
      .map(
        ({ path, match, rule }) =>
          `${clip(path, 1_000)}:${match?.line ?? 1}: ${clip(rule.title, 200)}${match ? "" : " (read-only)"}`,
      )
      .join("\n"),
    lines(...[...rules.values()].map(({ rule, reason }) => `Why "${clip(rule.title, 200)}": ${reason}`)),
    commandFailuresText(report),
    lines(otherResultsText(report), `${count(violations.length, "violation")} in ${count(files, "file")} checked.`),
  );
}
