import { claimOn } from "../../domain/claims";
import { NODE, WORKFLOW, type Workflow } from "../../domain/plan/item";
import type { PlanNode } from "../../domain/plan/node";
import { Plan } from "../../domain/plan/plan";
import { isInScope, type Scope } from "../../domain/scope";
import { PlanChange } from "../../store/plan-change";
import { find, findScope, matchesFor } from "../find-notes";
import type { Session } from "../session";
import type { Next } from "./next";

/** The node or workflow that `under` names. */
export function findUnder(plan: Plan, name: string | undefined): PlanNode | Workflow | undefined {
  const isWorkflow = name && matchesFor(plan, NODE, name).length === 0 && matchesFor(plan, WORKFLOW, name).length > 0;
  return isWorkflow ? find(plan, WORKFLOW, name) : findScope(plan, name);
}

/** The workflow whose orchestrator started the caller. */
export function assignedWorkflow({ workflow }: Session, plan: Plan): Workflow | undefined {
  return workflow === undefined ? undefined : matchesFor(plan, WORKFLOW, workflow)[0];
}

/** An agent that was started for a workflow or a task is offered no other work, whatever it asks for. */
export function scopeOf(session: Session, plan: Plan, under: PlanNode | Workflow | undefined): Scope {
  const { task } = session.caller;
  const [own] = task === undefined ? [] : matchesFor(plan, NODE, task);
  return [...new Set([under, own, assignedWorkflow(session, plan)])].filter((part) => part !== undefined);
}

/** So that an agent that was sent `under` a node is still there when it starts and completes the task. */
export function rememberOffer(session: Session, { task, under }: Next): void {
  session.state.offer = task && { task: task.id, under: under?.id };
}

/** Where a task was taken from, or offered to this caller. */
export function originOf(
  { state }: Session,
  { plan, claims }: PlanChange,
  task: PlanNode,
): PlanNode | Workflow | undefined {
  const ref = state.offer?.task === task.ref ? state.offer.under : claimOn(task, claims)?.under;
  const under = ref === undefined ? undefined : plan.byRef(ref);
  return under && (NODE.has(under) || WORKFLOW.has(under)) && isInScope(task, [under]) ? under : undefined;
}
