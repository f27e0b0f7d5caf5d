import type { PlanNode } from "./plan/node";
import { isClaimed } from "./roll-up";

/** Who is calling. Only an agent's work is ever handed on, since only its process can be seen to end. */
export interface Caller {
  readonly role: "agent" | "shell" | "person";
  /** Goes into `assignee` and the log. */
  readonly name: string;
  /** The running `mcp` process, for an agent. */
  readonly process?: string;
  readonly worktree?: string;
}

/** This machine's record of who started a task. */
export interface Claim extends Caller {
  readonly since: string;
  /** Made by setting the status alone, so the note names no assignee. */
  readonly unnamed?: boolean;
}

export interface CheckedClaim extends Claim {
  /** Its process is gone. */
  readonly interrupted: boolean;
  readonly worktreeGone: boolean;
}

/** By node id. */
export type Claims = ReadonlyMap<string, CheckedClaim>;

/** A claim lapses when someone changes the status or the assignee. */
export function claimOn<C extends Claim>(node: PlanNode, claims: ReadonlyMap<string, C>): C | undefined {
  const claim = claims.get(node.id);
  if (!claim) return undefined;
  const { assignee } = node.note;
  const holds = claim.unnamed
    ? assignee === undefined && isUnderWay(node)
    : assignee === claim.name && isClaimed(node.note);
  return holds ? claim : undefined;
}

/** Whatever the name: subagents share a process, and all shell commands count as one. */
export function isSameProcess(a: Caller, b: Caller): boolean {
  return a.role === b.role && a.process === b.process;
}

/** Whose work a node is, from the caller's side. */
export type Standing = "free" | "mine" | "interrupted" | "theirs";

export function standingOf(node: PlanNode, claims: Claims, caller: Caller): Standing {
  const claim = claimOn(node, claims);
  if (claim) {
    if (isSameProcess(claim, caller) && claim.name === caller.name) return "mine";
    return claim.interrupted && (claim.worktreeGone || claim.worktree === caller.worktree) ? "interrupted" : "theirs";
  }
  if (isUnderWay(node)) return "theirs";
  const { assignee } = node.note;
  return assignee === undefined || assignee.toLowerCase() === caller.name.toLowerCase() ? "free" : "theirs";
}

/** Somebody is on this node itself, as opposed to its children. */
export function isUnderWay(node: PlanNode): boolean {
  return node.status === "in-progress" && (node.rollUp.isLeaf || isClaimed(node.note));
}
