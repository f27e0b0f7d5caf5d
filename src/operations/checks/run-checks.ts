import type { ChangeSet } from "../../domain/change-set";
import { checkFaultsIn, unreadableChecks } from "../../domain/checks/check-faults";
import { dueChecksOf, stampsOf } from "../../domain/checks/check-stamps";
import { facesChecks, hasFileChecks, rulesForChanges } from "../../domain/checks/checked-rules";
import type { CodeChanges } from "../../domain/life-cycle/log-events";
import { LIMITS } from "../../domain/limits";
import { REQUIREMENT, type Project, type Requirement } from "../../domain/plan/item";
import type { PlanNode } from "../../domain/plan/node";
import type { Plan } from "../../domain/plan/plan";
import { problemsIn } from "../../domain/problems";
import { named } from "../find-notes";
import { absolutePath, type Session } from "../session";
import { loggedWork } from "../work/logged-work";
import type { ListedWork } from "../work/work-query";
import { outcomeOf, type CheckReport, type CommandReport } from "./check-report";
import { findViolations, reasonOf } from "./violations";

const OUTPUT_LINES = 40;
const OUTPUT_CHARS = 3_000;

export interface CheckTarget {
  readonly plan: Plan;
  /** The task that made the changes, if one did. */
  readonly node?: PlanNode;
  /** Undefined outside git. */
  readonly changes?: ChangeSet;
  /** The changes as the task's log will list them, if it doesn't yet. */
  readonly logged?: CodeChanges;
  /** The branch that has some of the changes, if the worktree lacks them. */
  readonly elsewhere?: string;
  /** The task's earlier work that could not be found. */
  readonly missing?: ListedWork;
  /** Whether the worktree differs from HEAD. */
  readonly hasUncommitted?: boolean;
  /** Finished tasks whose commands have to pass with these changes too. */
  readonly alsoFor?: readonly PlanNode[];
  /** However long they take. */
  readonly waitsForCommands?: boolean;
  readonly skipsCommands?: boolean;
  /** For a look at all the code, in which no file has changed. */
  readonly skipsReadOnly?: boolean;
}

/** Makes every check that applies to some changes. It takes as long as the commands do, so never hold the lock. */
export async function runChecks(session: Session, target: CheckTarget): Promise<CheckReport> {
  const { plan, node, changes, missing } = target;
  const rules = rulesForChanges(plan, node, changes);
  // Before any wait, during which a check may be added.
  const stamps = node && stampsOf(dueChecksOf(plan, node, target.logged));
  const faulty = rules.filter(({ note }) => checkFaultsIn(note).length > 0);
  const problems = [...new Set([...unreadableChecks(plan, node), ...faulty])]
    .flatMap((item) => problemsIn(plan, item))
    .map((problem) => ({ ...problem, path: absolutePath(session, problem.path) }));
  const holders = target.skipsCommands
    ? []
    : [plan.project, ...(node ? [node] : []), ...rules, ...earlierHolders(target)];
  const code = session.workspace?.codeOf(plan);
  const [found, head] = await Promise.all([
    changes ? findViolations(plan, changes, node && [node]) : [],
    changes && code?.head(),
  ]);
  const violations = found.filter(({ match }) => match || !target.skipsReadOnly);
  const broken = new Set(violations.map(({ rule }) => rule.id));
  const isKept = (rule: Requirement): boolean =>
    (target.skipsReadOnly ? rule.note.forbid.length > 0 : hasFileChecks(rule)) &&
    !faulty.includes(rule) &&
    !broken.has(rule.ref);
  const report = {
    keptRules: changes?.files.length && !missing ? rules.filter(isKept).map(named) : [],
    violations,
    // Commands would test other code than the task's.
    ...(await runCommands(session, target, target.elsewhere || missing ? [] : holders)),
    untestedBranch: holders.some(({ note }) => note.verify.length > 0) ? target.elsewhere : undefined,
    missingWork: node && facesChecks(plan, node) ? missing : undefined,
    hasNoChanges: node !== undefined && !missing && changes?.files.length === 0,
    problems,
    lacksGit: !changes && rules.some(hasFileChecks),
    commit: head?.commit,
    hasUncommitted: target.hasUncommitted ?? false,
    stamps,
  };
  return { outcome: outcomeOf(report), ...report };
}

function earlierHolders({ plan, alsoFor = [] }: CheckTarget): (PlanNode | Requirement)[] {
  return alsoFor.flatMap((node) => {
    const files = loggedWork(node).files.map((path) => ({ path }));
    return [node, ...rulesForChanges(plan, node, { files })];
  });
}

async function runCommands(
  session: Session,
  { plan, waitsForCommands }: CheckTarget,
  holders: readonly (Project | PlanNode | Requirement)[],
): Promise<Pick<CheckReport, "commands" | "trustCommand" | "wasRestarted">> {
  const { knownToFail, verifyMinutes } = plan.project.note;
  const wanted = new Map<string, Pick<CommandReport, "from" | "reason">>();
  for (const holder of holders) {
    const reason = REQUIREMENT.has(holder) ? reasonOf(holder) : undefined;
    // A requirement comes last and takes the place of the others, since it has a reason to give.
    for (const command of holder.note.verify) wanted.set(command, { from: named(holder), reason });
  }
  const runner = wanted.size > 0 ? session.workspace?.codeOf(plan).commands : undefined;
  // A shell command's process would take the commands with it, so it waits for them.
  const waitSeconds = waitsForCommands || session.caller.process === undefined ? undefined : LIMITS.commandWaitSeconds;
  const trusted = [...wanted.keys()].filter((command) => runner?.isTrusted(command));
  const run = await runner?.run(trusted, { minutes: verifyMinutes, waitSeconds, signal: session.signal });

  const commands = [...wanted].map(([command, source]): CommandReport => {
    const result = run?.results.get(command);
    if (!result) return { command, ...source, status: trusted.includes(command) ? "running" : "untrusted" };
    if (result.passed) return { command, ...source, status: "passed" };
    const output = result.output
      .trimEnd()
      .split(/\r?\n|\r/)
      .slice(-OUTPUT_LINES)
      .join("\n")
      .slice(-OUTPUT_CHARS);
    const status = knownToFail.includes(command) ? "known-to-fail" : "failed";
    return { command, ...source, status, ending: result.ending, output };
  });
  return { commands, trustCommand: runner?.trustCommand, wasRestarted: run?.wasRestarted ?? false };
}
