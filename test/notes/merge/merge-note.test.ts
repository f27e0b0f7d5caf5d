import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { historyOf } from "../../../src/domain/life-cycle/history";
import { readLog } from "../../../src/notes/log";
import { mergeCanvas } from "../../../src/notes/merge/merge-canvas";
import { mergeNote } from "../../../src/notes/merge/merge-note";
import { readNote } from "../../../src/notes/read-note";
import { runs } from "../../support/test-size";

/** "|" ends a line. */
const lines = (text: string) => text.replaceAll("|", "\n");
const task = (properties: string, body = "") =>
  lines(`---|id: n-1|type: task|${properties && `${properties}|`}---|${body}`);
const merge = (base: string, local: string, remote: string) =>
  mergeNote({ text: base }, { text: local }, { text: remote });

/** The same whoever merges. */
function merged(base: string, one: string, other: string) {
  const { text, conflicts } = merge(base, one, other);
  expect(merge(base, other, one)).toMatchObject({ text, conflicts });
  return { text, conflicts };
}

describe("properties", () => {
  test.each([
    ["neighbours", "priority: P2|order: 1", "priority: P1|order: 1", "priority: P2|order: 2", "priority: P1|order: 2"],
    ["a removal and an addition", "priority: P2", "", "priority: P2|owner: ada", "owner: ada"],
    ["a list", "tags:|  - a|  - b", "tags:|  - b|  - c", "tags:|  - a|  - b|  - d", "tags:|  - b|  - d|  - c"],
    ["a list on one line", "tags: a, b", "tags: a, b, c", "tags: b", "tags:|  - b|  - c"],
    ["keywords", "keywords: tax", "keywords: tax, vat", "keywords:|  - tax|  - levy", 'keywords: "tax, levy, vat"'],
    ["one link each", "", 'depends_on: "[[A]]"', "depends_on: [[B]]", 'depends_on:|  - "[[A]]"|  - "[[B]]"'],
    ["one link in two spellings", "", 'depends_on:|  - "[[A]]"', 'depends_on:|  - "[[a]]"', 'depends_on:|  - "[[A]]"'],
    ["a list that both empty", "tags:|  - a|  - b", "tags:|  - a", "tags:|  - b", ""],
    ["a comment and a value", "owner: ada", "owner: ada # asked", "owner: bo", "owner: bo # asked"],
    ["a comment below a removed property", "owner: ada", "owner: ada|# why?", "", "# why?"],
    ["another plugin's map", "ui:|  x: 1|  y: 1", "ui:|  x: 2|  y: 1", "ui:|  x: 1|  y: 2", "ui:|  x: 2|  y: 2"],
    ["two new places in the order", "order: 1", "order: 2", "order: 3", "order: 3"],
  ])("%s merge without a question", (_, base, one, other, both) => {
    expect(merged(task(base), task(one), task(other))).toEqual({ text: task(both), conflicts: [] });
  });

  test("of two values, the stricter holds while a person is asked", () => {
    expect(merged(task("priority: P2"), task("priority: P3"), task("priority: P1"))).toEqual({
      text: task("priority: P1"),
      conflicts: [{ kind: "property", key: "priority", kept: "P1", other: "P3" }],
    });
  });

  const rule = (properties: string) => lines(`---|type: requirement|${properties}|---|`);

  test("two narrowings don't make a rule bind the whole project", () => {
    const { text, conflicts } = merged(rule("applies_to:|  - A|  - B"), rule("applies_to: A"), rule("applies_to: B"));
    expect(text).toBe(rule("applies_to: A"));
    expect(conflicts).toHaveLength(1);
  });

  test("two good notes don't merge into a rule that can't be checked", () => {
    const { text, conflicts } = merged(
      rule("kind: CON|files: a"),
      rule("kind: CON|files: a|read_only: true"),
      rule("kind: CON"),
    );
    expect(text).not.toMatch(/CON\nread_only/);
    expect(JSON.stringify(conflicts)).toContain("read_only");
  });

  test("a note with broken properties still merges its lines and its log", () => {
    const log = "## Log|- 2027-01-04 10:00 a: one|";
    const { text, conflicts } = merged(
      task("owner: ada", log),
      task('owner: "ada', `${log}- 2027-01-04 10:02 a: three|`),
      task("owner: ada|order: 1", `${log}- 2027-01-04 10:01 b: two|`),
    );
    expect(text).toBe(task('owner: "ada|order: 1', `${log}- 2027-01-04 10:01 b: two|- 2027-01-04 10:02 a: three|`));
    expect(conflicts).toEqual([]);
  });
});

describe("text", () => {
  test.each([
    [
      "overlapping ticks",
      "- [ ] A|- [ ] B|- [ ] C|",
      "- [x] A|- [x] B|- [ ] C|",
      "- [ ] A|- [x] B|- [x] C|- [ ] D|",
      "- [x] A|- [x] B|- [x] C|- [ ] D|",
    ],
    [
      "one new heading",
      "A|",
      "A||## Done when|- [ ] B|",
      "A||## Done when|- [ ] C|",
      "A||## Done when|- [ ] B|- [ ] C|",
    ],
    ["a first text and a first log", "", "A|", "## Log|- one|", "A||## Log|- one|"],
    ["more text and a first log", "A|", "A||B|", "A||## Log|- one|", "A||B||## Log|- one|"],
    [
      "a section below the log",
      "## Log|- one|",
      "## Log|- one||## Notes|N|",
      "## Log|- one|- two|",
      "## Log|- one|- two||## Notes|N|",
    ],
  ])("%s merge without a question", (_, base, one, other, both) => {
    expect(merged(task("", base), task("", one), task("", other))).toEqual({ text: task("", both), conflicts: [] });
  });

  test("a box that was reworded is not met by a tick of its old wording", () => {
    expect(merged(task("", "- [ ] A|"), task("", "- [x] A|"), task("", "- [ ] A and B|"))).toEqual({
      text: task("", "- [ ] A and B|"),
      conflicts: [{ kind: "text", kept: "- [ ] A and B\n", other: "- [x] A\n" }],
    });
  });

  test("line ends, a byte order mark and an open last line stay as they were, or as one side made them", () => {
    const windows = (text: string) => `\uFEFF${text.replaceAll("\n", "\r\n")}`;
    const [base, one, other, both] = ["A|B", "A1|B", "A|B1", "A1|B1"].map((body) => task("", body));
    expect(merged(windows(base), windows(one), windows(other)).text).toBe(windows(both));
    expect(merged(base, windows(one), other).text).toBe(windows(both));
    expect(merged("A\nM\r\nB\n", "A1\nM\r\nB\n", "A\nM\r\nB1\n").text).toBe("A1\nM\r\nB1\n");
  });

  const PIECES = [
    "",
    "A",
    "B",
    "- [ ] A",
    "- [x] A",
    "## Log",
    "- 2027-01-04 10:00 a: started",
    "- one",
    "```",
    "---",
    "status: done",
    "tags: [a]",
    "a: &x 1",
    "b: *x",
    "<<<<<<< a",
    ">>>>>>> b",
    "  - b",
    "# c",
  ];
  const someLines = fc.array(fc.constantFrom(...PIECES), { maxLength: 5 }).map((each) => each.join("|"));
  const anyNote = fc.tuple(someLines, someLines).map(([properties, body]) => task(properties, body));

  test("any two readable notes merge into a readable one", () => {
    const isBroken = (text: string) => readNote("A.md", { text }, "")?.broken;
    fc.assert(
      fc.property(anyNote, anyNote, anyNote, (base, one, other) => {
        expect(merge(base, one, base).text).toBe(one);
        const { text } = merge(base, one, other);
        if (!isBroken(one) && !isBroken(other)) expect(isBroken(text)).toBe(false);
      }),
      runs(200),
    );
  });
});

describe("the log", () => {
  const log = (...entries: string[]) =>
    task("", `## Log|${entries.map((entry) => `- ${entry.replace(/^\d\d:/, "2027-01-04 $&")}|`).join("")}`);

  test.each([
    [
      "in time order",
      [],
      ["10:01 a: A", "10:03 a: C"],
      ["10:02 b: B|    more"],
      ["10:01 a: A", "10:02 b: B|    more", "10:03 a: C"],
    ],
    [
      "in each side's own order",
      [],
      ["10:05 a: A", "09:00 a: B"],
      ["10:06 b: C"],
      ["10:05 a: A", "09:00 a: B", "10:06 b: C"],
    ],
    [
      "with a line that both have, once",
      [],
      ["10:01 a: A", "10:02 a: B"],
      ["10:01 a: A", "10:03 a: C"],
      ["10:01 a: A", "10:02 a: B", "10:03 a: C"],
    ],
    [
      "with a repeated line, twice",
      ["10:01 a: A"],
      ["10:01 a: A", "10:01 a: A"],
      ["10:01 a: A", "10:02 b: B"],
      ["10:01 a: A", "10:01 a: A", "10:02 b: B"],
    ],
    [
      "with an answer below its question",
      ["10:00 a: Q"],
      ["10:00 a: Q|Yes", "typed"],
      ["10:00 a: Q", "10:01 b: B"],
      ["10:00 a: Q|Yes", "typed", "10:01 b: B"],
    ],
    [
      "without an entry that was undone",
      ["10:00 a: A", "10:01 a: B"],
      ["10:00 a: A"],
      ["10:00 a: A", "10:01 a: B", "10:02 b: C"],
      ["10:00 a: A", "10:02 b: C"],
    ],
  ])("merges %s", (_, base, one, other, both) => {
    expect(merged(log(...base), log(...one), log(...other))).toEqual({ text: log(...both), conflicts: [] });
  });
});

describe("work on one task", () => {
  const worked = (properties: string, ...entries: string[]) =>
    task(properties, `## Log|${entries.map((entry) => `- 2027-01-04 ${entry}|`).join("")}`);
  const todo = task("status: todo");
  const adaStarted = worked("status: in-progress|assignee: ada|branch: a", "10:00 ada: started on a");
  const boStarted = worked(
    "status: in-progress|assignee: bo|branch: b",
    "10:05 bo: started on b",
    "10:06 bo: half way",
  );
  const adaDone = worked("status: done|assignee: ada", "10:00 ada: started", "10:01 ada: completed: It works");

  test("of two starts, the remote's counts, also if it was later, and the other's log is kept", () => {
    const { text, conflicts, lostStart } = merge(todo, adaStarted, boStarted);
    expect(text).toBe(
      worked(
        "status: in-progress|assignee: bo|branch: b",
        "10:00 ada: note: started on a",
        "10:05 bo: started on b",
        "10:06 bo: half way",
      ),
    );
    expect(historyOf(readLog(text))).toMatchObject({ starts: 1, starter: "bo" });
    expect({ conflicts, lostStart }).toEqual({ conflicts: [], lostStart: "local" });
  });

  test("two starts in the same words are still two", () => {
    expect(merge(todo, adaStarted, adaStarted)).toMatchObject({ text: adaStarted, lostStart: "local" });
  });

  test("finished work stays finished beside a later start", () => {
    const { text, conflicts } = merged(todo, adaDone, boStarted);
    expect(text).toContain("status: done\nassignee: ada\n");
    expect(historyOf(readLog(text)).outcome).toBe("done");
    expect(conflicts).toEqual([]);
  });

  test("cancelled work that the other side began goes on, and is asked about", () => {
    expect(merged(todo, task("status: cancelled"), adaStarted)).toEqual({
      text: adaStarted,
      conflicts: [{ kind: "property", key: "status", kept: "in-progress", other: "cancelled" }],
    });
  });

  test("a send-back outlasts a later acceptance", () => {
    const completed = "10:00 ada: completed, for review: It works";
    const { text, conflicts } = merged(
      worked("status: in-review", completed),
      worked("status: todo", completed, "10:01 bo: sent back: Too slow"),
      worked("status: done", completed, "10:02 cy: accepted"),
    );
    expect(historyOf(readLog(text))).toMatchObject({ review: "person", feedback: [{ text: "Too slow" }] });
    expect(conflicts).toEqual([{ kind: "property", key: "status", kept: "todo", other: "done" }]);
  });

  test("two questions are both kept", () => {
    const asked = (question: string) =>
      worked(`status: blocked|blocked_reason: ${question}`, `10:00 a: blocked: ${question}`);
    expect(merged(todo, asked("Which"), asked("When")).text).toContain('blocked_reason: "When\\n\\nWhich"');
  });

  test.each([
    ["command", task("status: todo|verify: npm test"), "npm test"],
    ["box", task("status: todo", "## Done when|- [ ] It is fast|"), "It is fast"],
  ])("work is not done by a %s that came from the other side", (_, other, added) => {
    const { text } = merged(todo, adaDone, other);
    expect(text).toContain("status: in-review");
    expect(readLog(text).at(-1)?.event).toEqual({ type: "review-asked", text: expect.stringContaining(added) });
  });
});

test("a canvas merges card by card, and keeps a card that has a new arrow", () => {
  const canvas = (nodes: object[], edges: object[] = []) => JSON.stringify({ nodes, edges });
  const [a, b, c] = ["a", "b", "c"].map((id) => ({ id, text: id, x: 0 }));
  const arrow = { id: "e", fromNode: "a", toNode: "b" };
  const result = mergeCanvas({
    base: canvas([a, b, c]),
    first: canvas([{ ...a, x: 5 }]),
    second: canvas([{ ...a, text: "A", x: 9 }, b, c], [arrow]),
  })!;
  expect(JSON.parse(result.text)).toEqual({ nodes: [{ id: "a", text: "A", x: 5 }, b], edges: [arrow] });
  expect(result.conflicts).toEqual([]);
});
