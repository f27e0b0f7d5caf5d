import { claimOn, ownershipOf, type Caller, type CheckedClaim, type Claim, type Claims } from "../../domain/claims";
import { NODE } from "../../domain/plan/item";
import type { PlanNode } from "../../domain/plan/node";
import type { Plan } from "../../domain/plan/plan";

export interface ClaimedTask {
  readonly node: PlanNode;
  readonly claim: CheckedClaim;
}

/** The claims that still count, with their nodes, oldest first. */
export function claimedTasks(plan: Plan, claims: Claims): ClaimedTask[] {
  return [...claims].flatMap(([id, claim]) => {
    const node = plan.byRef(id);
    return node && NODE.has(node) && claimOn(node, claims) ? { node, claim } : [];
  });
}

export function isSameConversation(claim: Claim, { conversation, subagent }: Caller): boolean {
  return conversation !== undefined && claim.conversation === conversation && claim.subagent === subagent;
}

/** Also those that the caller started through another server, or before its session was resumed. */
export function ownTasks(plan: Plan, claims: Claims, caller: Caller): ClaimedTask[] {
  return claimedTasks(plan, claims).filter(
    ({ node, claim }) => isSameConversation(claim, caller) || ownershipOf(node, claims, caller) === "mine",
  );
}
