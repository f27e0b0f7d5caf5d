import { WORKFLOW_STEPS, type EventOf, type LogEvent } from "../domain/life-cycle/log-events";
import { formatChanges, parseChanges } from "./log-changes";
import { formatChecks, parseChecks } from "./log-checks";

/** How one type of event is written and read. A change here must still read what earlier releases wrote. */
interface Format<E extends LogEvent> {
  write(event: E): string;
  /** Undefined for a text that is no such event. */
  read(text: string): E | undefined;
}

type Parts = Readonly<Record<string, string | undefined>>;

/** An entry's words, followed by parts that each begin a line with their label. */
function withParts(labels: string): {
  write(words: string, parts: Parts): string;
  read(text: string): { words: string; parts: Parts };
} {
  // A line of someone's own words that looks like a part gets one more space before it.
  const escape = (text: string): string => text.replace(new RegExp(`\\n(?= *(?:${labels}): )`, "g"), "\n ");
  const unescape = (text: string): string => text.replace(new RegExp(`\\n (?= *(?:${labels}): )`, "g"), "\n");
  const separator = new RegExp(`\\n(${labels}): `);
  return {
    write: (words, parts) =>
      [
        escape(words),
        ...Object.entries(parts).flatMap(([label, text]) => (text ? `${label}: ${escape(text)}` : [])),
      ].join("\n"),
    read(text) {
      const [words = "", ...rest] = text.split(separator);
      const parts: Record<string, string> = {};
      for (let at = 0; at < rest.length; at += 2) parts[rest[at]!] = unescape(rest[at + 1]!);
      return { words: unescape(words), parts };
    },
  };
}

const HOW_TO_ANSWER = "To answer this";
const report = withParts(`Evidence|Checked|Checks|Review|Commits|Files|${HOW_TO_ANSWER}`);
const answer = withParts("The question was");
const REVIEW_KINDS = { person: "asked for", checks: "until its checks pass" } as const;
const PASSED_ON = " (passed on)";

const withText = (head: string, text: string | undefined): string => (text ? `${head}: ${text}` : head);

/** The words after "head: ", or "" after the bare head. What a person typed below a bare head is not part of it. */
function textAfter(head: string, text: string): string | undefined {
  if (text.startsWith(`${head}: `)) return text.slice(head.length + 2);
  return text === head || text.startsWith(`${head}\n`) ? "" : undefined;
}

/** An event that is a fixed head and, perhaps, somebody's words. */
function plain<T extends "review-asked" | "sent-back" | "reopened">(type: T, head: string): Format<EventOf<T>> {
  return {
    write: (event) => withText(head, (event as EventOf<"reopened">).text),
    read(typed) {
      const text = textAfter(head, typed);
      return text === undefined ? undefined : ({ type, text: text || undefined } as EventOf<T>);
    },
  };
}

/** An event that is a fixed head alone. With words after it, it is somebody's remark. */
function bare<T extends "answer-used" | "rejected">(type: T, head: string): Format<EventOf<T>> {
  return { write: () => head, read: (text) => (textAfter(head, text) === "" ? ({ type } as EventOf<T>) : undefined) };
}

const POINT = String.raw`(?: on (?<branch>\S+))?(?: at (?<commit>[0-9a-f]{7,64}))?(?:\n|$)`;
const STARTED = new RegExp(`^started(?<assigned> as assigned)?${POINT}`);
const RESUMED = new RegExp(`^resumed${POINT}`);
const TOOK_OVER = new RegExp(String.raw`^took over from (?:"(?<quoted>.{1,1000})"|(?<from>.{1,1000}?))${POINT}`);
const WORKFLOW_STEP = new RegExp(String.raw`^(${WORKFLOW_STEPS.join("|")})( \(passed on\))?(?:: ([^]*)|\n|$)`);

function pointText({ branch, commit }: { branch?: string; commit?: string }): string {
  return `${branch ? ` on ${branch}` : ""}${commit ? ` at ${commit}` : ""}`;
}

const FORMATS: { [T in Exclude<LogEvent["type"], "remark">]: Format<EventOf<T>> } = {
  started: {
    write: (event) => `started${event.wasAssigned ? " as assigned" : ""}${pointText(event)}`,
    read(text) {
      const { assigned, branch, commit } = STARTED.exec(text)?.groups ?? {};
      return STARTED.test(text) ? { type: "started", wasAssigned: assigned !== undefined, branch, commit } : undefined;
    },
  },
  resumed: {
    write: (event) => `resumed${pointText(event)}`,
    read(text) {
      const point = RESUMED.exec(text)?.groups;
      return point && { type: "resumed", branch: point.branch, commit: point.commit };
    },
  },
  "took-over": {
    // In quotes if its end could be read as the branch or the commit.
    write: (event) =>
      `took over from ${/^"| (?:on|at)\b/.test(event.from) ? `"${event.from}"` : event.from}${pointText(event)}`,
    read(text) {
      const { quoted, from = quoted, branch, commit } = TOOK_OVER.exec(text)?.groups ?? {};
      return from === undefined ? undefined : { type: "took-over", from, branch, commit };
    },
  },
  paused: {
    write: ({ text, changes }) => report.write(withText("paused", text), formatChanges(changes)),
    read(typed) {
      const { words, parts } = report.read(typed);
      const text = textAfter("paused", words);
      return text === undefined ? undefined : { type: "paused", text: text || undefined, changes: parseChanges(parts) };
    },
  },
  blocked: {
    write: ({ question, changes }) =>
      report.write(`blocked: ${question}`, {
        ...formatChanges(changes),
        [HOW_TO_ANSWER]: "write your answer below, and change the status to todo.",
      }),
    read(typed) {
      const { words, parts } = report.read(typed);
      const question = textAfter("blocked", words);
      return question ? { type: "blocked", question, changes: parseChanges(parts) } : undefined;
    },
  },
  answered: {
    write: (event) => answer.write(`answered: ${event.answer}`, { "The question was": event.question }),
    read(typed) {
      const { words, parts } = answer.read(typed);
      const text = textAfter("answered", words);
      return text ? { type: "answered", answer: text, question: parts["The question was"] } : undefined;
    },
  },
  unblocked: {
    write: ({ question }) => answer.write("unblocked", { "The question was": question }),
    read(typed) {
      const { words, parts } = answer.read(typed);
      return words === "unblocked" ? { type: "unblocked", question: parts["The question was"] } : undefined;
    },
  },
  "answer-used": bare("answer-used", "acted on the answer in its parts"),
  completed: {
    write: ({ summary, evidence, checked, checks, review, changes }) =>
      report.write(`completed${review ? ", for review" : ""}: ${summary}`, {
        Evidence: evidence,
        Checked: checked,
        Review: review === "person" || review === "checks" ? REVIEW_KINDS[review] : undefined,
        ...formatChanges(changes),
        Checks: checks && formatChecks(checks),
      }),
    read(typed) {
      const { words, parts } = report.read(typed);
      const inReview = textAfter("completed, for review", words);
      const summary = inReview ?? textAfter("completed", words);
      if (!summary) return undefined;
      const kind = (["person", "checks"] as const).find((each) => parts.Review?.startsWith(REVIEW_KINDS[each]));
      const review = inReview === undefined ? undefined : (kind ?? "unknown");
      return {
        type: "completed",
        summary,
        evidence: parts.Evidence,
        checked: parts.Checked,
        checks: parseChecks(parts.Checks),
        review,
        changes: parseChanges(parts),
      };
    },
  },
  committed: {
    write: ({ branch, changes }) => report.write(`committed on ${branch}`, formatChanges(changes)),
    read(typed) {
      if (!typed.startsWith("committed on ")) return undefined;
      const { words, parts } = report.read(typed);
      const [branch, changes] = [/^committed on (\S+)(?:\n|$)/.exec(words)?.[1], parseChanges(parts)];
      return branch && changes ? { type: "committed", branch, changes } : undefined;
    },
  },
  merged: {
    write: ({ branch, commit, checks }) =>
      report.write(`merged into ${branch} at ${commit}`, { Checks: checks && formatChecks(checks) }),
    read(typed) {
      if (!typed.startsWith("merged into ")) return undefined;
      const { words, parts } = report.read(typed);
      const [, branch, commit] = /^merged into (\S+) at ([0-9a-f]{7,64})(?:\n|$)/.exec(words) ?? [];
      return branch && commit ? { type: "merged", branch, commit, checks: parseChecks(parts.Checks) } : undefined;
    },
  },
  "review-asked": plain("review-asked", "needs a person's review"),
  accepted: {
    write: ({ text, isPassedOn }) => withText(`accepted${isPassedOn ? PASSED_ON : ""}`, text),
    read(typed) {
      const passedOn = textAfter(`accepted${PASSED_ON}`, typed);
      const text = passedOn ?? textAfter("accepted", typed);
      return text === undefined
        ? undefined
        : { type: "accepted", text: text || undefined, isPassedOn: passedOn !== undefined };
    },
  },
  rejected: bare("rejected", "rejected"),
  "sent-back": plain("sent-back", "sent back"),
  reopened: plain("reopened", "reopened"),
  rechecked: {
    write: ({ verdict, requirements }) =>
      `${verdict === "confirm" ? "rechecked against" : "reopened, to meet"} ${requirements}`,
    read(text) {
      const [, confirmed, requirements] = /^(?:(rechecked against)|reopened, to meet) (.+)/.exec(text) ?? [];
      return requirements ? { type: "rechecked", verdict: confirmed ? "confirm" : "reopen", requirements } : undefined;
    },
  },
  workflow: {
    write: ({ step, text, isPassedOn }) => withText(step + (isPassedOn ? PASSED_ON : ""), text),
    read(typed) {
      const [, name, passedOn, text] = WORKFLOW_STEP.exec(typed) ?? [];
      const step = WORKFLOW_STEPS.find((each) => each === name);
      return step && { type: "workflow", step, text, isPassedOn: passedOn !== undefined };
    },
  },
};

const REMARK = "note: ";
/** Release 0.1.0, which a teammate may still run, goes by an entry's first word. */
const FIRST_WORDS =
  /^(?:answered|sent back|started|resumed|took over|completed)\b|^(?:paused|blocked|accepted)(?:[:\n]|$)/;

function readEvent(text: string): LogEvent | undefined {
  for (const format of Object.values(FORMATS)) {
    const event = format.read(text);
    if (event) return event;
  }
  return undefined;
}

/** Whether somebody's own words could be taken for an event, or for a remark that is marked as one. */
function needsMark(text: string): boolean {
  const words = text.replace(/^(?:note: )+/, "");
  return FIRST_WORDS.test(words) || readEvent(words) !== undefined;
}

export function formatEvent(event: LogEvent): string {
  if (event.type === "remark") return needsMark(event.text) ? REMARK + event.text : event.text;
  return (FORMATS[event.type] as Format<LogEvent>).write(event);
}

export function parseEvent(text: string): LogEvent {
  return (
    readEvent(text) ?? {
      type: "remark",
      text: text.startsWith(REMARK) && needsMark(text) ? text.slice(REMARK.length) : text,
    }
  );
}

const HOW_TO_ANSWER_LINE = new RegExp(`\\n${HOW_TO_ANSWER}: write your answer below[^.\\n]*\\.`);

/** Splits a question at the line that only a person in an editor needs. What comes `after` it, they typed. */
export function withoutHowToAnswer(entry: string): { text: string; after: string } {
  const line = entry.startsWith("blocked: ") ? HOW_TO_ANSWER_LINE.exec(entry) : null;
  return { text: entry.slice(0, line?.index), after: line ? entry.slice(line.index + line[0].length) : "" };
}
