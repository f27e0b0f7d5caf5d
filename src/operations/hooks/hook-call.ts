import type { ClaimedTask, Claims } from "../../domain/claims";
import type { PlanNode } from "../../domain/plan/node";
import type { Plan } from "../../domain/plan/plan";
import type { Session } from "../session";
import type { HookEvent } from "./hook-event";

/** A hook's text is at most this long, except at the start of a session. */
export const MAX_HOOK_CHARS = 1_500;

/** What each hook's handler is given. */
export interface HookCall {
  readonly event: HookEvent;
  /** Of the agent or subagent that the event is about. */
  readonly session: Session;
  /** The projects of the caller's code. There is at least one. */
  readonly projects: readonly HookProject[];
  /** The path of the program that is answering. */
  readonly program: string;
}

export interface HookProject {
  readonly plan: Plan;
  readonly claims: Claims;
  /** The caller's tasks. A subagent that has none works on the main agent's. */
  readonly tasks: readonly ClaimedTask[];
  readonly inHand: readonly PlanNode[];
}

/** A file of a project's code. */
export interface SourceFile extends HookProject {
  /** From the code's root. */
  readonly path: string;
}

/** `add` puts the text in the agent's context, and `deny` refuses a tool call with it. */
export interface HookAnswer {
  readonly action: "add" | "deny";
  readonly text: string;
}

export type HookHandler = (call: HookCall) => Promise<HookAnswer | undefined>;
