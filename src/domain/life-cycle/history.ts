import type { LogEntry, ReviewKind } from "./log-events";

/** What a person said to a node's work. */
export interface Feedback {
  readonly kind: "answered" | "sent back";
  readonly text?: string;
  readonly question?: string;
}

/** Where a node's log leaves its work. */
export interface History {
  /** How often it was started or taken over. */
  readonly starts: number;
  /** The assignee, if that is only so because they started it. */
  readonly starter?: string;
  /** It was started, and has not come back from a person since. */
  readonly isStarted: boolean;
  /** How its last completion stands, until it is opened again. */
  readonly outcome?: "in-review" | "done";
  /** A review that has not ended. */
  readonly review?: ReviewKind;
  /** What no completion has acted on, oldest first. */
  readonly feedback: readonly Feedback[];
  /** The questions, or the completion, that no tool has answered, each with what a person typed below it. */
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
  // Work that goes on during a review was taken out of it, if only by hand, and so has to come back to a person.
  const reopened = { ...history, outcome: undefined, review: review && "person" } as const;
  const returned = { ...reopened, starter: undefined, isStarted: false };
  switch (event.type) {
    case "started":
      return { ...reopened, starts: starts + 1, isStarted: true, starter: event.wasAssigned ? undefined : who };
    case "took-over":
      return { ...reopened, starts: starts + 1, isStarted: true, starter: who };
    case "resumed":
      return { ...reopened, isStarted: true, starter: history.starter && who };
    case "paused":
      return { ...reopened, starter: undefined };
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
      if (!event.review) return { ...history, outcome: "done", review: undefined, feedback: [] };
      return { ...history, outcome: "in-review", review: review === "person" ? review : event.review, feedback: [] };
    case "review-asked":
      return { ...history, review: "person" };
    case "accepted":
      return { ...history, outcome: "done", review: undefined, feedback: [] };
    case "reopened":
      return { ...returned, review: undefined, feedback: [] };
    case "rechecked":
      return event.verdict === "reopen" ? { ...history, outcome: undefined } : history;
    case "remark":
    case "workflow":
      return history;
  }
}
