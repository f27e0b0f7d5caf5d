import { claimOn, isSameProcess, standingOf, type Caller, type Claims } from "../../domain/claims";
import { nextTask } from "../../domain/next-task";
import { labelOf } from "../../domain/plan/item";
import type { PlanNode } from "../../domain/plan/node";
import { Refusal } from "../../domain/refusal";
import type { PlanChange } from "../../store/plan-change";
import { clip } from "../wording";

/** Who is on a node, in words. */
export function holderOf(node: PlanNode, claims: Claims): string {
  const claim = claimOn(node, claims);
  if (!claim) return clip(node.note.assignee ?? "someone unnamed", 200);
  if (claim.interrupted) return `${claim.name}, interrupted${claim.worktreeGone ? "" : ` in ${claim.worktree}`}`;
  return claim.role === "agent" ? `${claim.name}, a running agent` : `${claim.name}, from a shell`;
}

export function refuseOthersWork(change: PlanChange, node: PlanNode): never {
  const { plan, claims, caller } = change;
  const state = node.status === "in-progress" ? "is in progress by" : "is assigned to";
  const isGone = claimOn(node, claims)?.interrupted;
  const instead = nextTask(plan, claims, caller);
  throw new Refusal(
    "bad-input",
    `${labelOf(node)} ${state} ${holderOf(node, claims)}. ` +
      (instead ? `Take ${labelOf(instead.node)} instead` : "Nothing else is ready") +
      `, or pass take_over: true ${isGone ? "to do it here, without the changes left there" : "if they have stopped"}.`,
  );
}

/** Subagents share a process, and may leave their name out once they have started. */
export function speakerFor(change: PlanChange, node: PlanNode, agent: string | undefined): Caller {
  const { caller } = change;
  const claim = claimOn(node, change.claims);
  return claim && isSameProcess(claim, caller) && !agent ? { ...caller, name: claim.name } : caller;
}

/** The caller, once it is clear that it may complete, pause or block the node. */
export function requireOwn(change: PlanChange, node: PlanNode, input: { agent?: string; take_over?: boolean }): Caller {
  const caller = speakerFor(change, node, input.agent);
  const isTheirs = node.status === "in-progress" && standingOf(node, change.claims, caller) === "theirs";
  if (isTheirs && !input.take_over && caller.role !== "person") refuseOthersWork(change, node);
  return caller;
}
