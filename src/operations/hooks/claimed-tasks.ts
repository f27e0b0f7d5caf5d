import { claimedTasks, ownershipOf, type Caller, type Claim, type ClaimedTask, type Claims } from "../../domain/claims";
import type { Plan } from "../../domain/plan/plan";

export function isSameConversation(claim: Claim, { conversation, subagent }: Caller): boolean {
  return conversation !== undefined && claim.conversation === conversation && claim.subagent === subagent;
}

/** Also those that the caller started through another server, or before its session was resumed. */
export function ownTasks(plan: Plan, claims: Claims, caller: Caller): ClaimedTask[] {
  return claimedTasks(plan, claims).filter(
    ({ node, claim }) => isSameConversation(claim, caller) || ownershipOf(node, claims, caller) === "mine",
  );
}
