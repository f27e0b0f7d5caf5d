import fc from "fast-check";
import { expect, test } from "vitest";
import { CHECK_OUTCOMES, CHECK_RESULTS } from "../../src/domain/checks/check-record";
import { WORKFLOW_STEPS, type LogEvent } from "../../src/domain/life-cycle/log-events";
import { appendToLog, readLog } from "../../src/notes/log";
import { runs } from "../support/test-size";
import { BLOCK, textOf } from "./typed-text";

const OWN_WORDS = [
  ...["started", "started on main", "resumed", "took over from x", "paused", "blocked: ", "answered: ", "unblocked"],
  ...[
    "completed: ",
    "completed, for review: ",
    "accepted",
    " (passed on)",
    "merged into main at abcdef1",
    "committed on main",
    "rejected",
    "sent back",
    "reopened",
    "note: ",
    "approved",
  ],
  ...[
    "rechecked against ",
    "needs a person's review",
    " on ",
    " at ",
    "abcdef1",
    ", ",
    "; ",
    ": ",
    '"',
    " (deleted)",
    "and 2 more",
  ],
  ...["\nEvidence: ", "\n Files: ", "\nCommits: ", "\nReview: asked for", "\nThe question was: ", "\n- ", "\n"],
  "\nTo answer this: write your answer below, and change the status to todo.",
];
const words = textOf([...OWN_WORDS, ...OWN_WORDS, ...BLOCK], 6)
  .map((text) => text.replace(/\r\n?|[\u2028\u2029]/g, "\n").trim())
  .filter(Boolean);
const line = words.map((text) => text.replace(/\s+/g, " "));
const maybe = <T>(value: fc.Arbitrary<T>) => fc.option(value, { nil: undefined });
const hash = fc.stringMatching(/^[0-9a-f]{7,10}$/);
const point = { branch: maybe(fc.constantFrom("main", "at", "on", "feature/a,b")), commit: maybe(hash) };
const someChanges = fc.record({
  commits: fc.array(fc.record({ hash, subject: fc.oneof(line, fc.constant("")) }), { minLength: 1, maxLength: 3 }),
  moreCommits: fc.nat(2),
  files: fc.array(fc.record({ path: line, isDeleted: fc.boolean() }), { minLength: 1, maxLength: 3 }),
  moreFiles: fc.nat(2),
});
const changes = maybe(someChanges);

const checkResult = (isCommand: boolean) =>
  fc.record({
    result: fc.constantFrom(...CHECK_RESULTS),
    name: isCommand ? line : line.map((title) => `rule ${title}`),
    isCommand: fc.constant(isCommand),
  });
const checks = maybe(
  fc.record({
    outcome: fc.constantFrom(...CHECK_OUTCOMES),
    commit: maybe(hash),
    hasUncommitted: fc.boolean(),
    results: fc.array(fc.oneof(checkResult(true), checkResult(false)), { maxLength: 3 }),
    stamps: maybe(
      fc.array(
        fc.record({ id: fc.stringMatching(/^[0-9a-z]{5}$/), skipped: fc.nat().map((bits) => bits.toString(16)) }),
      ),
    ),
  }),
);

const FIELDS: Record<LogEvent["type"], Record<string, fc.Arbitrary<unknown>>> = {
  remark: { text: words },
  rejected: {},
  started: { wasAssigned: fc.boolean(), ...point },
  resumed: point,
  "took-over": { from: line, ...point },
  paused: { text: maybe(words), changes },
  blocked: { question: words, changes },
  answered: { answer: words, question: maybe(words) },
  unblocked: { question: maybe(words) },
  "answer-used": {},
  committed: { branch: fc.constantFrom("architect/n-cart", "on"), changes: someChanges },
  merged: { branch: fc.constantFrom("architect/run", "at"), commit: hash, checks },
  completed: {
    summary: words,
    evidence: maybe(words),
    checked: maybe(line),
    checks,
    review: maybe(fc.constantFrom("person", "checks", "unknown")),
    changes,
  },
  "review-asked": { text: maybe(words) },
  accepted: { text: maybe(words), isPassedOn: fc.boolean() },
  "sent-back": { text: maybe(words) },
  reopened: { text: maybe(words) },
  rechecked: { verdict: fc.constantFrom("confirm", "reopen"), requirements: line },
  workflow: { step: fc.constantFrom(...WORKFLOW_STEPS), text: maybe(words), isPassedOn: fc.boolean() },
};
const anyEvent = fc.oneof(
  ...Object.entries(FIELDS).map(([type, fields]) => fc.record({ type: fc.constant(type), ...fields })),
);

test("every event is read back as it was written, whatever its words", () => {
  fc.assert(
    fc.property(fc.array(anyEvent, { minLength: 1, maxLength: 3 }), fc.constantFrom("\n", "\r\n"), (events, eol) => {
      const body = events.reduce(
        (text, event) => appendToLog(text, { time: "2027-01-04 20:10", who: "claude", event }, eol),
        "",
      );
      expect(readLog(body).map(({ event }) => event)).toEqual(events);
    }),
    runs(3_000),
  );
});

const eventsIn = (log: string) => readLog(`## Log\n${log}\n`).map(({ event }) => event);
const signed = (text: string) => `- 2027-01-04 20:10 claude: ${text.replaceAll("\n", "\n    ")}`;

test.each([
  ["started on main at 3f2a91c0de", { type: "started", branch: "main", commit: "3f2a91c0de" }],
  [
    "took over from claude, a running agent on fix at 3f2a91c0de",
    { type: "took-over", from: "claude, a running agent", branch: "fix" },
  ],
  ["note: started on the parser", { type: "remark", text: "started on the parser" }],
  ["note: keep the parser", { type: "remark", text: "note: keep the parser" }],
  [
    "paused\nFiles: a.js, b.js (deleted), and 3 more",
    { type: "paused", changes: { files: [{ path: "a.js" }, { path: "b.js", isDeleted: true }], moreFiles: 3 } },
  ],
  ["answered: Yes.\nThe question was: Really?", { type: "answered", answer: "Yes.", question: "Really?" }],
  [
    "completed, for review: A.\n Files: none\nEvidence: B",
    { type: "completed", summary: "A.\nFiles: none", evidence: "B", review: "unknown" },
  ],
  [
    "completed: A.\nCommits: abc1234 One; two; abc1235 Three",
    { changes: { commits: [{ subject: "One; two" }, { hash: "abc1235" }] } },
  ],
  ["reopened, to meet Latency (r-1)", { type: "rechecked", verdict: "reopen" }],
  ["nodes_added: Cart (n-1)", { type: "workflow", step: "nodes_added" }],
])("release 0.1.0's %j reads the same", (text, event) => {
  expect(eventsIn(signed(text))).toMatchObject([event]);
});

test.each([
  "- started to wonder about rounding",
  "- completed: the first half",
  "* sent back",
  signed("started to wonder about rounding"),
])("what a person types is a remark: %s", (typed) => {
  expect(eventsIn(`${signed("started at 3f2a91c0de")}\n${typed}`)).toMatchObject([
    { commit: "3f2a91c0de" },
    { type: "remark" },
  ]);
});

test.each(["\nOnly in May.", "\n    Only in May.", " Only in May.", "\n\nOnly in May."])(
  "an answer typed under a question is a remark: %j",
  (typed) => {
    const body = appendToLog(
      "",
      { time: "2027-01-04 20:10", who: "claude", event: { type: "blocked", question: "When?" } },
      "\n",
    );
    expect(readLog(body.trimEnd() + typed).map(({ event }) => event)).toEqual([
      { type: "blocked", question: "When?" },
      { type: "remark", text: "Only in May." },
    ]);
  },
);
