import { problemsOf } from "../../domain/problems";
import { Refusal } from "../../domain/refusal";
import { field } from "../input";
import { defineOperation } from "../operation";
import { readPlan } from "../plans";
import { count, lines, paragraphs, section } from "../text-format";
import { CHECKS, type ReconcileCheck } from "./checks";
import { compare } from "./comparison";
import type { Finding } from "./finding";

const STALLED_DAYS = 7;

export const reconcileProject = defineOperation({
  name: "reconcile_project",
  description: "Compare the plan with the code in git, and say how to fix what differs.",
  readOnly: true,
  input: () => ({
    only: field.list().optional(),
    days: field.count("Until work is stalled"),
    page: field.page(),
    pid: field.pid(),
  }),
  async run(input, session) {
    const checks = checksNamed(input.only ?? []);
    const code = await readPlan(session, input, (plan) => session.workspace?.codeOf(plan));
    const snapshot = await code?.snapshot();
    if (!code || !snapshot) {
      throw new Refusal(
        "bad-input",
        `Git can't read a repository at ${code?.root ?? "this place"}. If the code is elsewhere, set repo in the project's note to its path from the vault.`,
      );
    }
    return readPlan(session, input, async (plan) => {
      const comparison = await compare(plan, snapshot, input.days ?? STALLED_DAYS);
      const found = checks.map(async ({ name, run }) =>
        (await run(comparison)).map((each) => ({ check: name, ...each })),
      );
      return {
        project: plan.project.title,
        code: code.root,
        branch: snapshot.branch,
        commitsRead: snapshot.history.length,
        isWholeHistory: snapshot.isWhole,
        problems: problemsOf(plan).length,
        findings: (await Promise.all(found)).flat(),
      };
    });
  },
  reply: ({ project, code, branch, commitsRead, isWholeHistory, problems, findings }) =>
    paragraphs(
      lines(
        `${project} against ${code}${branch ? ` on ${branch}` : ""}: ${findings.length > 0 ? count(findings.length, "finding") : "no findings"}.`,
        !isWholeHistory &&
          `Only the last ${count(commitsRead, "commit")} could be read, so older merges were not checked.`,
        problems > 0 && `The notes have ${count(problems, "problem")}, which may hide findings: validate_project.`,
      ),
      ...CHECKS.map(({ name, heading }) => {
        const own = findings.filter(({ check }) => check === name);
        return section(`${heading} (${name}: ${own.length})`, own.map(findingText).join("\n"));
      }),
    ),
});

function findingText({ id, title, evidence, fix }: Finding): string {
  return `- ${title}${id ? ` (${id})` : ""}: ${evidence}\n  Fix: ${fix}`;
}

function checksNamed(typed: readonly string[]): readonly ReconcileCheck[] {
  const names = typed.flatMap((each) => each.toLowerCase().split(/[\s,]+/)).filter(Boolean);
  const unknown = names.find((name) => !CHECKS.some((check) => check.name === name));
  if (unknown)
    throw new Refusal(
      "not-found",
      `There is no check "${unknown}". The checks are: ${CHECKS.map(({ name }) => name).join(", ")}.`,
    );
  return CHECKS.filter(({ name }) => names.length === 0 || names.includes(name));
}
