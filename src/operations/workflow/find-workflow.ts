import { phrase } from "../../domain/phrase";
import { labelOf, WORKFLOW, type Workflow } from "../../domain/plan/item";
import type { Plan } from "../../domain/plan/plan";
import { problemsIn } from "../../domain/problems";
import { Refusal } from "../../domain/refusal";
import type { WithSideEffects } from "../../domain/side-effects";
import type { PlanChange } from "../../store/plan-change";
import { find } from "../find-notes";
import { field } from "../input";
import { changePlan, readPlan } from "../plans";
import { problemLine } from "../problem-list";
import type { Session } from "../session";
import { bullets, truncate } from "../text-format";

export interface WorkflowTarget {
  readonly workflow?: string;
  readonly pid?: string;
}

export function workflowFields(): Record<keyof WorkflowTarget, ReturnType<typeof field.pid>> {
  return { workflow: field.line().optional(), pid: field.pid() };
}

function findWorkflow(plan: Plan, name: string | undefined): Workflow {
  if (name) return find(plan, WORKFLOW, name);
  const { workflows } = plan;
  const open = workflows.filter(({ note }) => note.phase !== "done");
  const fitting = open.length > 0 ? open : workflows;
  if (fitting.length === 1) return fitting[0] as Workflow;
  if (fitting.length === 0)
    throw new Refusal("not-found", "There is no workflow yet.", {
      fix: "Begin one with start_workflow, or in a shell: workflow start.",
    });
  const choices = bullets(
    truncate(fitting, 30, (workflow) => `${labelOf(workflow)}: ${workflow.note.phase}`),
    String,
  );
  const reason = open.length > 0 ? "Several workflows are open" : "No workflow is open";
  throw new Refusal("ambiguous", `${reason}.`, { fix: `Pass workflow, one of:\n${choices}` });
}

export function readWorkflow<T>(
  session: Session,
  { workflow, pid }: WorkflowTarget,
  readFrom: (plan: Plan, workflow: Workflow) => T | Promise<T>,
): Promise<T> {
  return readPlan(session, { pid, node: workflow }, (plan) => readFrom(plan, findWorkflow(plan, workflow)));
}

export function changeWorkflow<T extends object | void>(
  session: Session,
  { workflow: name, pid }: WorkflowTarget,
  decide: (change: PlanChange, workflow: Workflow) => T | Promise<T>,
): Promise<T & WithSideEffects> {
  return changePlan(session, { pid, node: name }, (change) => {
    const workflow = findWorkflow(change.plan, name);
    requireKnownPhase(change.plan, workflow);
    return decide(change, workflow);
  });
}

/** A phase that can't be read is never guessed at. */
export function requireKnownPhase(plan: Plan, workflow: Workflow): void {
  const { broken, faults } = workflow.note;
  if (!broken && !faults.some(({ property }) => property === "phase")) return;
  const problems = problemsIn(plan, workflow).map(problemLine);
  throw new Refusal("broken-note", phrase`The note of ${workflow} has to be repaired by hand. ${problems.join(" ")}`);
}
