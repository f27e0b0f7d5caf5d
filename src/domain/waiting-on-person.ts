import { backlogOf } from "./backlog";
import type { Proposal, Requirement, Workflow } from "./plan/item";
import type { PlanNode } from "./plan/node";
import { memoizeByVersion, type Plan } from "./plan/plan";
import { problemsOf, type Problem } from "./problems";
import { flaggedByRequirement } from "./recheck";

/** Everything that only a person can decide. */
export interface WaitingOnPerson {
  readonly questions: readonly PlanNode[];
  readonly reviews: readonly PlanNode[];
  /** Agents' calls that would weaken a check. */
  readonly proposals: readonly Proposal[];
  /** Those whose work is finished. */
  readonly workflows: readonly Workflow[];
  readonly problems: readonly Problem[];
  readonly proposedRequirements: readonly Requirement[];
  /** Each requirement that changed after work began, with that work. One verdict can settle all of it. */
  readonly rechecks: readonly (readonly [Requirement, readonly PlanNode[]])[];
  readonly drafts: readonly PlanNode[];
}

export const waitingOnPerson = memoizeByVersion((plan): WaitingOnPerson => {
  const { blocked, inReview, drafts } = backlogOf(plan);
  return {
    questions: blocked,
    reviews: inReview,
    proposals: plan.proposals,
    workflows: plan.workflows.filter(({ note }) => note.phase === "completing"),
    problems: problemsOf(plan),
    proposedRequirements: plan.requirements.filter(({ note }) => note.status === "proposed"),
    rechecks: [...flaggedByRequirement(plan)],
    drafts,
  };
});

export function waitingCount(plan: Plan): number {
  const lists = Object.values<readonly unknown[]>({ ...waitingOnPerson(plan) });
  return lists.reduce((sum, { length }) => sum + length, 0);
}
