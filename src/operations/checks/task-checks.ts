import { checkedRulesOf, checkedRulesOn, facesChecks } from "../../domain/checks/checked-rules";
import type { Claims } from "../../domain/claims";
import { phrase } from "../../domain/phrase";
import { NODE } from "../../domain/plan/item";
import type { PlanNode } from "../../domain/plan/node";
import type { Plan } from "../../domain/plan/plan";
import { Refusal } from "../../domain/refusal";
import { readClaims } from "../../store/claims-file";
import { find } from "../find-notes";
import { readPlan, type ProjectSelector } from "../plans";
import type { Session } from "../session";
import { paragraphs } from "../text-format";
import type { TaskChanges } from "../work/task-changes";
import type { CheckReport } from "./check-report";
import { failuresText, otherResultsText } from "./report-text";
import { runChecks } from "./run-checks";

export interface TaskChecks {
  readonly report: CheckReport;
  /** Which checks the plan had for the task when they were run. */
  readonly signature: string;
}

function signatureOf(plan: Plan, node: PlanNode): string {
  const { verify, knownToFail } = plan.project.note;
  const rules = checkedRulesOf(plan).map(({ id, note }) => [id, note.files, note.forbid, note.readOnly, note.verify]);
  return JSON.stringify([verify, knownToFail, node.note.verify, rules, checkedRulesOn(plan, node).map(({ id }) => id)]);
}

/**
 * Runs a task's checks on its changes. Undefined if it faces none.
 * `precheck` is for refusals that should not have to wait for slow commands.
 */
export async function checkTask(
  session: Session,
  target: ProjectSelector & { node: string },
  work: TaskChanges | undefined,
  precheck?: (plan: Plan, node: PlanNode, claims: Claims) => void,
): Promise<TaskChecks | undefined> {
  const task = await readPlan(session, target, async (plan) => {
    const node = find(plan, NODE, target.node);
    if (!facesChecks(plan, node)) return undefined;
    precheck?.(plan, node, await readClaims(session.store, plan));
    return { plan, node, signature: signatureOf(plan, node) };
  });
  if (!task) return undefined;
  const report = await runChecks(session, { ...task, ...work });
  if (task.node.note.content.history.starts === 0)
    session.state.refused = { task: task.node.id, paths: new Set(report.violations.map(({ path }) => path)) };
  return { report, signature: task.signature };
}

/** Refuses work whose checks have not ended, or fail. They ran outside the lock, so one may also have been added. */
export function requireFinishedChecks(
  plan: Plan,
  node: PlanNode,
  checks: TaskChecks | undefined,
  { mayFail = false } = {},
): void {
  if (checks ? checks.signature !== signatureOf(plan, node) : facesChecks(plan, node))
    throw new Refusal("stale", phrase`The checks of ${node} changed during this call.`, { fix: "Call again." });
  const outcome = checks?.report.outcome;
  if (outcome === "running" || (outcome === "failed" && !mayFail)) throw checksRefusal(node, checks!.report);
}

function checksRefusal(node: PlanNode, report: CheckReport): Refusal {
  if (report.outcome === "running") {
    return new Refusal(
      "checks",
      phrase`${node} is not finished yet: its checks are still running.\n${otherResultsText(report)}`,
      {
        fix: "Change no file, and make the same call again. It waits for the same run.",
      },
    );
  }
  const details = paragraphs(failuresText(report), otherResultsText(report));
  const hasFailedCommand = report.commands.some(({ status }) => status === "failed");
  return new Refusal("checks", phrase`${node} is not finished: its checks fail.\n\n${details}\n`, {
    fix:
      "Fix that, and call complete_task again. If it can't or shouldn't be fixed here, pass review: true: the work then goes to a person, marked as failing." +
      (hasFailedCommand
        ? " If a command failed before your work too, tell the user, who can list it under known_to_fail in the project's note."
        : ""),
  });
}
