import { isClaimed } from "./life-cycle/own-status";
import { NODE } from "./plan/item";
import type { PlanNode } from "./plan/node";
import type { Plan } from "./plan/plan";

/** Who is calling. Only an `mcp` process's tasks are ever offered to others, because only its exit can be detected. */
export interface Caller {
  /** A shell command that an agent runs has the role `agent`. */
  readonly role: "agent" | "shell" | "person";
  /** Goes into `assignee` and the log. */
  readonly name: string;
  /** The running `mcp` process. */
  readonly process?: string;
  readonly worktree?: string;
  /** Tells apart two clones that containers mount at the same path. Undefined outside git. */
  readonly repository?: string;
  /** The ids of the agent's conversation, and of the subagent within it. Only hooks tell these. */
  readonly conversation?: string;
  readonly subagent?: string;
  /** An agent that runs without a person, so it can't relay a person's decision. */
  readonly isUnattended?: boolean;
  /** The id of the one task for which a run started this agent. */
  readonly task?: string;
}

/** This machine's record of who started a task. */
export interface Claim extends Omit<Caller, "isUnattended"> {
  readonly since: string;
  /** Made by setting the status alone, so the note may name no assignee. */
  readonly unnamed?: boolean;
  /** How many starts the task's log had with this one. A later start is somebody else's. */
  readonly starts?: number;
  /** How many answers and send-backs were in its brief. */
  readonly feedback?: number;
  /** A digest of the boxes that were in its brief. */
  readonly boxes?: string;
  /** The part of the plan that the task was taken from. */
  readonly under?: string;
}

export interface CheckedClaim extends Claim {
  /** Its process is gone. */
  readonly interrupted: boolean;
  readonly worktreeGone: boolean;
  /** Here, its worktree's path holds another clone. */
  readonly isInOtherClone?: boolean;
}

/** By node id. */
export type Claims = ReadonlyMap<string, CheckedClaim>;

/**
 * The node's claim, if its note still agrees with it. A lapsed claim counts again after `git stash pop`, for example.
 */
export function claimOn<C extends Claim>(node: PlanNode, claims: ReadonlyMap<string, C>): C | undefined {
  const claim = claims.get(node.id);
  if (!claim) return undefined;
  const { note, rollUp } = node;
  const agrees = claim.unnamed
    ? (note.assignee ?? claim.name) === claim.name && isUnderWay(node)
    : note.assignee === claim.name && isClaimed(note, rollUp.own);
  return agrees && note.content.history.starts <= (claim.starts ?? Infinity) ? claim : undefined;
}

/**
 * Ignores names, because subagents share a process. All of a person's shell commands count as one process. An agent's
 * shell command belongs to the agent in the same worktree.
 */
export function isSameProcess(claim: CheckedClaim, caller: Caller): boolean {
  if (claim.role !== caller.role || claim.interrupted) return false;
  // A run claims a task for the agent that it starts.
  if (claim.task !== undefined || caller.task !== undefined) return claim.task === caller.task;
  const hasShellCommand = caller.role === "agent" && (claim.process === undefined || caller.process === undefined);
  return hasShellCommand ? isSameWorktree(claim, caller) : claim.process === caller.process;
}

/** Whose work a node is, from the caller's side. */
export type Ownership = "free" | "mine" | "interrupted" | "theirs";

export function ownershipOf(node: PlanNode, claims: Claims, caller: Caller): Ownership {
  const claim = claimOn(node, claims);
  if (claim) {
    if (isSameProcess(claim, caller) && claim.name === caller.name) return "mine";
    return claim.interrupted && (claim.worktreeGone || isSameWorktree(claim, caller)) ? "interrupted" : "theirs";
  }
  if (isUnderWay(node)) return "theirs";
  const { assignee } = node.note;
  return assignee === undefined || assignee.toLowerCase() === caller.name.toLowerCase() ? "free" : "theirs";
}

/** Whether somebody is working on this node itself, and not only on its children. */
export function isUnderWay(node: PlanNode): boolean {
  return node.status === "in-progress" && (node.rollUp.isTask || isClaimed(node.note, node.rollUp.own));
}

/** Who is working on a node, in words. `isForNote` leaves out local paths, because notes are shared. */
export function claimantOf(node: PlanNode, claims: Claims, { isForNote = false } = {}): string {
  const claim = claimOn(node, claims);
  if (!claim) return (node.note.assignee ?? "someone unnamed").replace(/\s+/g, " ").slice(0, 200);
  if (claim.interrupted) {
    const place = claim.isInOtherClone ? `another clone, which was also at ${claim.worktree}` : claim.worktree;
    return `${claim.name}, interrupted${claim.worktreeGone || isForNote ? "" : ` in ${place}`}`;
  }
  return claim.process === undefined ? `${claim.name}, from a shell` : `${claim.name}, a running agent`;
}

export function isSameWorktree(claim: Claim, caller: Caller): boolean {
  return claim.worktree === caller.worktree && !isOtherRepository(claim.repository, caller.repository);
}

export function isOtherRepository(one: string | undefined, other: string | undefined): boolean {
  return one !== undefined && other !== undefined && one !== other;
}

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
