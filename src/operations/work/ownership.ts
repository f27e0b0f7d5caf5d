import { claimedTasks, claimOn, isSameProcess, ownershipOf, type Caller, type Claims } from "../../domain/claims";
import type { PlanNode } from "../../domain/plan/node";
import { Plan } from "../../domain/plan/plan";
import { PlanChange } from "../../store/plan-change";

/** Subagents share a process, and may leave their name out once they have started. The claim then tells who speaks. */
export function useClaimantName(change: PlanChange, node: PlanNode, agent?: string): void {
  change.caller = claimantCaller(change.caller, node, change.claims, agent);
}

export function claimantCaller(caller: Caller, node: PlanNode, claims: Claims, agent?: string): Caller {
  const claim = claimOn(node, claims);
  return claim && !agent && isSameProcess(claim, caller) ? { ...caller, name: claim.name } : caller;
}

/** The tasks that this caller has started and not given back. */
export function tasksInHand(plan: Plan, claims: Claims, caller: Caller): PlanNode[] {
  return claimedTasks(plan, claims)
    .map(({ node }) => node)
    .filter((node) => ownershipOf(node, claims, caller) === "mine");
}
