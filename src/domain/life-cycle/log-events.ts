import type { CheckRecord } from "../checks/check-record";

/** What changed in the code during a task. Long lists are cut, and say how many are missing. */
export interface CodeChanges {
  /** Oldest first. */
  readonly commits: readonly { readonly hash: string; readonly subject: string }[];
  readonly moreCommits: number;
  readonly files: readonly { readonly path: string; readonly isDeleted: boolean }[];
  readonly moreFiles: number;
}

/** Where in git the work began. */
interface StartingPoint {
  readonly branch?: string;
  readonly commit?: string;
}

/**
 * What has to happen for a review to end: a `person` accepts the work, or its `checks` pass. Release 0.1.0 did not
 * always log which.
 */
export type ReviewKind = "person" | "checks" | "unknown";

export const WORKFLOW_STEPS = [
  "brief_written",
  "architecture_written",
  "plan_written",
  "implementation_finished",
  "changes_requested",
  "approved",
  "research_cancelled",
  "research_dispatched",
  "research_done",
  "nodes_added",
  "nodes_named",
] as const;

/** What a log entry means. `notes/log-format.ts` writes and reads each of these. */
export type LogEvent =
  | { readonly type: "remark"; readonly text: string }
  /** With `wasAssigned`, the starter was its assignee before, and stays so afterwards. */
  | ({ readonly type: "started"; readonly wasAssigned?: boolean } & StartingPoint)
  | ({ readonly type: "resumed" } & StartingPoint)
  | ({ readonly type: "took-over"; readonly from: string } & StartingPoint)
  | { readonly type: "paused"; readonly text?: string; readonly changes?: CodeChanges }
  | { readonly type: "blocked"; readonly question: string; readonly changes?: CodeChanges }
  | { readonly type: "answered"; readonly answer: string; readonly question?: string }
  | { readonly type: "unblocked"; readonly question?: string }
  /** The node's children were finished, and its answer was in their briefs. */
  | { readonly type: "answer-used" }
  | {
      readonly type: "completed";
      readonly summary: string;
      readonly evidence?: string;
      /** The requirements that the work was checked against. */
      readonly checked?: string;
      readonly review?: ReviewKind;
      /** Missing where the plan had no checks, unless the work went to review. */
      readonly checks?: CheckRecord;
      readonly changes?: CodeChanges;
    }
  /** A run found commits that were made after the work was last listed, such as its own of what an agent left. */
  | { readonly type: "committed"; readonly branch: string; readonly changes: CodeChanges }
  /** A run merged the finished work into its branch, or later found that branch merged into the trunk. */
  | { readonly type: "merged"; readonly branch: string; readonly commit: string; readonly checks?: CheckRecord }
  | { readonly type: "review-asked"; readonly text?: string }
  | { readonly type: "accepted"; readonly text?: string; readonly isPassedOn?: boolean }
  /** Of a proposal. */
  | { readonly type: "rejected" }
  | { readonly type: "sent-back"; readonly text?: string }
  | { readonly type: "reopened"; readonly text?: string }
  | { readonly type: "rechecked"; readonly verdict: "confirm" | "reopen"; readonly requirements: string }
  | {
      readonly type: "workflow";
      readonly step: (typeof WORKFLOW_STEPS)[number];
      readonly text?: string;
      readonly isPassedOn?: boolean;
    };

export type EventOf<T extends LogEvent["type"]> = Extract<LogEvent, { type: T }>;

export interface LogEntry {
  /** Local time, as `2027-01-04 20:10`. Missing, like `who`, on a line that a person typed freely. */
  readonly time?: string;
  readonly who?: string;
  /** As it stands in the note, for people and agents to read. Code reads `event`. */
  readonly text: string;
  readonly event: LogEvent;
}

export function eventsOf<T extends LogEvent["type"]>(log: readonly LogEntry[], type: T): EventOf<T>[] {
  return log.map(({ event }) => event).filter((event): event is EventOf<T> => event.type === type);
}
