import type { CheckOutcome } from "../checks/check-record";
import type { Caller, Claims } from "../claims";
import type { PlanNode } from "../plan/node";
import type { Plan } from "../plan/plan";
import type { Status } from "../vocabulary";
import type { LogEvent } from "./log-events";

/**
 * What the caller asked for. `set` is a status that is chosen directly, and `create` one that a new node comes with.
 * A run asks to `return` work that it can't merge.
 */
export type Action =
  "start" | "pause" | "block" | "complete" | "set" | "send-back" | "recheck" | "return" | "create" | "import";

/** Who changes a status. An `agent` works with a person, and may relay their decisions. */
export type Actor = "person" | "agent" | "unattended";

export function actorOf({ role, isUnattended }: Caller): Actor {
  return role !== "agent" ? "person" : isUnattended ? "unattended" : "agent";
}

export interface StatusRequest {
  readonly action: Action;
  readonly to: Status;
  /** The caller's own words: an answer, a reason or a remark. */
  readonly text?: string;
  /** The boxes that a send-back adds. By default, `text` is the one box. */
  readonly rework?: readonly string[];
  /** The event to log, from a tool that records more than a text, such as commits. */
  readonly report?: LogEvent;
  readonly takeOver?: boolean;
  /** How many unmet boxes are ticked along with it. */
  readonly ticks?: number;
  /** What the node's checks found, if they were run for this change. */
  readonly checks?: CheckOutcome;
}

/** A requested change of status, with all that its guards need. */
export interface StatusChange extends StatusRequest {
  readonly plan: Plan;
  readonly node: PlanNode;
  readonly from: Status;
  readonly caller: Caller;
  readonly claims: Claims;
}
