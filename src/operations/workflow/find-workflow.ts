import { labelOf, WORKFLOW, type Workflow } from "../../domain/plan/item";
import type { Plan } from "../../domain/plan/plan";
import { Refusal } from "../../domain/refusal";
import type { PlanChange } from "../../store/plan-change";
import { field } from "../input";
import { find } from "../naming";
import { changePlan, readPlan } from "../plans";
import type { Session } from "../session";
import { bullets, some } from "../wording";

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
    throw new Refusal("There is no workflow yet. Begin one with start_workflow(title, request).");
  const choices = bullets(
    some(fitting, 30, (workflow) => `${labelOf(workflow)}: ${workflow.note.phase}`),
    String,
  );
  const reason = open.length > 0 ? "Several workflows are open" : "No workflow is open";
  throw new Refusal(`${reason}. Pass workflow, one of:\n${choices}`);
}

export function readWorkflow<T>(
  session: Session,
  { workflow, pid }: WorkflowTarget,
  look: (plan: Plan, workflow: Workflow) => T | Promise<T>,
): Promise<T> {
  return readPlan(session, { pid, node: workflow }, (plan) => look(plan, findWorkflow(plan, workflow)));
}

export function changeWorkflow<T>(
  session: Session,
  { workflow: name, pid }: WorkflowTarget,
  decide: (change: PlanChange, workflow: Workflow) => T | Promise<T>,
): Promise<T> {
  return changePlan(session, { pid, node: name }, (change) => {
    const workflow = findWorkflow(change.plan, name);
    change.requireWritable(workflow);
    const fault = workflow.note.faults.find(({ property }) => property === "phase");
    if (fault) throw new Refusal(`${workflow.path}: ${fault.message}. ${fault.fix}.`);
    return decide(change, workflow);
  });
}
