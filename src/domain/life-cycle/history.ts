import type { CheckRecord } from "../checks/check-record";
import type { LogEntry, ReviewKind } from "./log-events";

/** A person's answer to a question, or their reason for sending work back. */
export interface Feedback {
  readonly kind: "answered" | "sent back";
  readonly text?: string;
  readonly question?: string;
}

/** The state of a node's work, derived from its log. */
export interface History {
  /** How often it was started or taken over. */
  readonly starts: number;
  /** Who started it, if starting it is what made them the assignee. */
  readonly starter?: string;
  /** The branch on which it was last started. */
  readonly startBranch?: string;
  /** It was started, and has not come back from a person since. */
  readonly isStarted: boolean;
  /** The result of its last completion. Cleared when it is reopened. */
  readonly outcome?: "in-review" | "done";
  /** What the checks of that completion found, or those of its merge. */
  readonly checks?: CheckRecord;
  /** Where a run last saw the work of that completion. */
  readonly merged?: { readonly branch: string; readonly commit: string };
  /** It was paused with changes to the code, which no completion has covered. */
  readonly hasPausedChanges?: boolean;
  /** A review that has not ended. */
  readonly review?: ReviewKind;
  /** The feedback since its last completion, oldest first. */
  readonly feedback: readonly Feedback[];
  /** Questions and review requests that were not answered through a tool, each with any reply typed into the log. */
  readonly openRequests: readonly Feedback[];
}

export const NO_HISTORY: History = { starts: 0, isStarted: false, feedback: [], openRequests: [] };

export function historyOf(log: readonly LogEntry[]): History {
  return log.reduce(
    (history, entry) => ({ ...applyEntry(history, entry), openRequests: openRequestsAfter(history, entry) }),
    NO_HISTORY,
  );
}

function openRequestsAfter(
  { openRequests, outcome, isStarted }: History,
  { event, who }: LogEntry,
): readonly Feedback[] {
  const last = openRequests.at(-1);
  switch (event.type) {
    case "blocked": {
      const open = openRequests.filter(({ kind }) => kind === "answered");
      // One answer below several questions is for all of them.
      const unanswered = open.at(-1)?.text === undefined ? open.pop()?.question : undefined;
      return [
        ...open,
        { kind: "answered", question: unanswered ? `${unanswered}\n\n${event.question}` : event.question },
      ];
    }
    case "completed":
      return event.review ? [{ kind: "sent back" }] : [];
    case "remark": {
      const isReply = last !== undefined && who === undefined && (outcome === "in-review" || !isStarted);
      return isReply
        ? [...openRequests.slice(0, -1), { ...last, text: last.text ? `${last.text}\n${event.text}` : event.text }]
        : openRequests;
    }
    case "answered":
    case "unblocked":
    case "answer-used":
    case "sent-back":
    case "accepted":
    case "reopened":
      return [];
    default:
      return openRequests;
  }
}

function applyEntry(history: History, { event, who }: LogEntry): History {
  const { starts, review, feedback } = history;
  // If work resumes during a review, a person took it out of review, so a person has to accept it later.
  const reopened = {
    ...history,
    outcome: undefined,
    checks: undefined,
    merged: undefined,
    review: review && "person",
  } as const;
  const returned = { ...reopened, starter: undefined, isStarted: false };
  switch (event.type) {
    case "started":
      return {
        ...reopened,
        starts: starts + 1,
        isStarted: true,
        starter: event.wasAssigned ? undefined : who,
        startBranch: event.branch,
      };
    case "took-over":
      return { ...reopened, starts: starts + 1, isStarted: true, starter: who, startBranch: event.branch };
    case "resumed":
      return { ...reopened, isStarted: true, starter: history.starter && who, startBranch: event.branch };
    case "paused":
      return { ...reopened, starter: undefined, hasPausedChanges: history.hasPausedChanges || !!event.changes };
    case "blocked":
    case "unblocked":
      return returned;
    case "answered":
      return {
        ...returned,
        feedback: [...feedback, { kind: "answered", text: event.answer, question: event.question }],
      };
    case "sent-back":
      return { ...returned, review: "person", feedback: [...feedback, { kind: "sent back", text: event.text }] };
    case "answer-used":
      return { ...history, feedback: feedback.filter(({ kind }) => kind !== "answered") };
    case "completed":
      return {
        ...history,
        outcome: event.review ? "in-review" : "done",
        checks: event.checks,
        hasPausedChanges: false,
        review: event.review && review === "person" ? review : event.review,
        feedback: [],
      };
    case "merged":
      return {
        ...history,
        merged: { branch: event.branch, commit: event.commit },
        checks: event.checks ?? history.checks,
      };
    case "review-asked":
      return { ...history, review: "person" };
    case "accepted":
      return { ...history, outcome: "done", review: undefined, feedback: [] };
    case "reopened":
      return { ...returned, review: undefined, feedback: [] };
    case "rechecked":
      return event.verdict === "reopen"
        ? { ...history, outcome: undefined, checks: undefined, merged: undefined }
        : history;
    case "remark":
    case "committed":
    case "rejected":
    case "workflow":
      return history;
  }
}
