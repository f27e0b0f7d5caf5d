import fc from "fast-check";
import { expect, test } from "vitest";
import { LIMITS } from "../../src/domain/limits";
import { criteriaIn, tick } from "../../src/notes/criteria";
import { rewriteLinks, targetsIn, withoutLinkTargets } from "../../src/notes/links";
import { appendToLog, descriptionIn, readLog } from "../../src/notes/log";
import { mayBeProject, readNote } from "../../src/notes/read-note";
import { runs } from "../support/test-size";
import { BLOCK, textOf } from "./typed-text";

function readEveryWay(text: string) {
  mayBeProject(text);
  readNote("A.md", { text }, "");
  targetsIn(text);
  withoutLinkTargets(text);
  rewriteLinks(text, () => "B");
  tick(text, criteriaIn(text));
  descriptionIn(text);
  readLog(appendToLog(text, { event: { type: "remark", text: "a" } }, "\n"));
}

const OPENINGS = ["", "---\n", "---\ntype: requirement\n---\n", "---\ntype: release\ndate: ", "---\nparent: "];

test("the readers never throw", () => {
  const pieces = [...BLOCK, "\ntype: ", "\narchitect: 1", "\nlevels: ", "\n? ", "&a ", "*a", "!!", "%YAML ", "\n...\n"];
  fc.assert(
    fc.property(fc.constantFrom(...OPENINGS), textOf(pieces, 20), (opening, text) => {
      readEveryWay(`${opening}${text}\n---\n`);
    }),
    runs(3_000),
  );
});

const filled = (unit: string, size: number) => unit.repeat(size / unit.length);

// At these sizes anything quadratic takes many minutes, and so runs into the time limit of a test.
test.each([
  ["", "\n", ""],
  ["", " ", "x"],
  ["[[", "a", ""],
  ["[[a|", "a", ""],
  ["", "[", ""],
  ["[a](", "a", ""],
  ["[a](", "a ", ""],
  ["[a](", "()", ""],
  ["", "[a](", ""],
  ["", "[a]((b)", ""],
  ["", "[[a]]", ""],
  ["", "`", "a`"],
  ["", "```\n~~~~\n", ""],
  ["", "## Log\nSome text under it\n", ""],
  ["## Log\n- 2027-01-04 20:10 ", "a:", ""],
  ["## Done when\n", "- [ ] a\n", ""],
  ["## Done when\n- [ ]", " ", "a\rb"],
  ["", "<<<<<<< a\n", ""],
  ["# A\n", "```a\n", ""],
  ["## Log\n", "<!-- a\n\n", ""],
  ["## Log\n", "a <!-- `", "\n\n-->"],
  ["## Log\n", "> - ", ""],
  ["[a](b) ", "<a <code>", ""],
  ["[a](b) ", "[a](b '[a](b (", ""],
  ["[a]:", " ", "https:"],
  ["```\n", "<<<<<<< a\nb\n", ">>>>>>> c\n```"],
  ["---\n", "a: b\n", "---\n"],
  ["---\na: [[b]] ", ", '", "\n---\n"],
])("a note of the largest size is read: %j, then many %j, then %j", (head, unit, tail) => {
  const text = head + filled(unit, LIMITS.noteBytes) + tail;
  expect(() => readEveryWay(text)).not.toThrow();
});

test.each([
  ["a: ", "[", ""],
  ["a: ", "[a,", ""],
  ["a: ", "{a: ", ""],
  ["a: ", "b: ", ""],
  ["a: ", "[[b]] ", "x"],
  ["a: [", "[[b]], ", "]"],
  ["a: ", "@", ""],
  ["a", " ", "b"],
  ["a:", "\n  - [[b]]", "\n# c"],
  ["a: |", "\n  - [[b]]", ""],
  ["date: |", "\n  1:11 1:11", "\n  x"],
  ['date: "', " 1:11", '\\nx"'],
  [
    `a: &a b\nb: &b [${"*a,".repeat(49)}]\n${Array.from({ length: 49 }, (_, at) => `c${at}: *b\n`).join("")}z: [`,
    "a,",
    "]",
  ],
])("properties of the largest size are read: %#", (head, unit, tail) => {
  const text = `---\ntype: release\n${head}${filled(unit, LIMITS.propertiesChars - 1_000)}${tail}\n---\n`;
  expect(readNote("A.md", { text }, "")?.type).toBe("release");
});

test("a billion laughs are a fault, or are never expanded", () => {
  const lines = (width: number) =>
    Array.from({ length: 9 }, (_, at) => `k${at + 1}: &k${at + 1} [${`*k${at},`.repeat(width)}]\n`).join("");
  const read = (width: number) => readNote("A.md", { text: `---\ntype: epic\nk0: &k0 a\n${lines(width)}---\n` }, "");
  expect(read(10)).toMatchObject({ faults: [] });
  expect(read(20)).toMatchObject({ faults: [{ message: expect.stringContaining("More than 100 YAML aliases") }] });
});
