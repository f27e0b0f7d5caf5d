import { describe, expect, test } from "vitest";
import { readNote } from "../../src/notes/read-note";
import { memoryClone } from "../support/memory-clone";
import { shop } from "../support/vault";

const read = (text: string, name = "Cart") => readNote(`Shop/Nodes/${name}.md`, { text }, "Shop");
const withLines = (lines: string, body = "") => read(`---\n${lines}\n---\n${body}`);

describe("a note as people type it", () => {
  test.each([
    'parent: "[[Checkout]]"',
    "parent: [[Checkout]]",
    "parent: '[[Checkout]]'",
    "Parent: Checkout",
    "parent:   [[Checkout]]  # why",
    "parent: [[Checkout]] # was [[Till]]",
    "parent: [[Checkout|the till]]",
    'parent: "[[Checkout#Goal]]"',
    "parent: [till](Checkout.md)",
    "parent: [till](<Checkout.md>)",
    "parent:\n  - [[Checkout]]",
    'parent:\n- "[[Checkout]]"',
    'parent: ["[[Checkout]]"]',
    '"parent": Checkout',
    "parent: >-\n  Checkout",
  ])("names its parent with %j", (lines) => {
    expect(withLines(lines)).toMatchObject({ parent: expect.stringMatching(/^Checkout(\.md)?$/), faults: [] });
  });

  test.each([
    ["status: Done", { status: "done" }],
    ["Status: In Progress", { status: "in-progress" }],
    ["status: to do", { status: "todo" }],
    ["status: canceled", { status: "cancelled" }],
    ["status:", { status: "todo" }],
    ['status: ""', { status: "todo" }],
    ["status: null", { status: "todo" }],
    ["priority: p1", { priority: "P1" }],
    ["order: 1,5", { order: 1.5 }],
    ["id: 007", { id: "007" }],
    ["release: 1.10", { release: "1.10" }],
    ["release: None", { release: null }],
    ['release: "[[None]]"', { release: "None" }],
    ["Depends On: [[A]]", { dependsOn: ["A"] }],
    ["depends_on: [[A]], [[B]]", { dependsOn: ["A", "B"] }],
    ["depends_on: [[[A]], [[B]]]", { dependsOn: ["A", "B"] }],
    ["depends_on: [ [[A]], [[B]] ]", { dependsOn: ["A", "B"] }],
    ["depends-on: [A, B]", { dependsOn: ["A", "B"] }],
    ["tags: bug, ui", { tags: ["bug", "ui"] }],
    ['tags: ["#bug"]', { tags: ["bug"] }],
    ["files: src/{a,b}/*.ts, docs/**", { files: ["src/{a,b}/*.ts", "docs/**"] }],
    ["blocked_reason: |-\n  Ask about:\n  - [[Tax]]", { blockedReason: "Ask about:\n- [[Tax]]" }],
    ["blocked_reason: |-\n  Ask about:\n  - [[Tax]]\ndepends_on: [[A]]", { dependsOn: ["A"] }],
    ["other:\n  nested: 1\n# a comment", {}],
  ])("%j is understood", (lines, meaning) => {
    expect(withLines(`type: Story\n${lines}`)).toMatchObject({ level: "story", faults: [], ...meaning });
  });

  const clean = "---\ntype: story\nstatus: done\ntags:\n  - a\n---\nText\n";
  test.each([
    ["CRLF", clean.replaceAll("\n", "\r\n")],
    ["a BOM", `\uFEFF${clean}`],
    ["blank lines above", `\n\n${clean}`],
    ["spaces at line ends", clean.replaceAll("\n", "  \n")],
    ["nothing after the properties", clean.replace("\nText\n", "")],
    ["--- and conflict markers in a fence", `${clean}\`\`\`\n---\n<<<<<<< a\n=======\n>>>>>>> b\n\`\`\`\n`],
  ])("with %s reads like a clean one", (_how, text) => {
    expect(read(text)).toMatchObject({ status: "done", tags: ["a"], broken: false, faults: [] });
  });

  test.each([
    ["status: nearly", /"nearly" is not understood/],
    ["order: first", /"first" is not understood/],
    ["parent: [A, B]", /several values/],
    ["status: done\nStatus: todo", /given twice/],
    ["status:\n  a: b", /nested/],
  ])("%j is a fault", (lines, message) => {
    const note = withLines(`type: story\n${lines}`)!;
    expect(note.faults[0].message).toMatch(message);
    expect(note.broken).toBe(false);
  });

  test.each([
    ["---\nparent: A\nassignee: @owner\n---\n", 3, /Invalid YAML/],
    ["---\nparent: A\nfiles: *.ts\n---\n", 3, /needs quotes/],
    ["---\nparent: A\nstatus: a\nstatus: b\n---\n", 4, /given twice/],
    ["---\nparent: A\n<<<<<<< HEAD\nstatus: done\n=======\nstatus: todo\n>>>>>>> b\n---\n", 3, /conflict/],
    ["---\nparent: A\n---\n<<<<<<< HEAD\na\n=======\nb\n>>>>>>> b\n", 4, /conflict/],
    ["---\nparent: A\n---\n```mermaid\n<<<<<<< HEAD\na\n=======\n>>>>>>> b\n```\n", 5, /conflict/],
    ["---\r\nparent: A\r\n---\r\n%%\r\n<<<<<<<\r\n=======\r\nb\r\n>>>>>>>\r\n%%\r\n", 5, /conflict/],
    ["<<<<<<< HEAD\n---\nparent: A\n---\n=======\n>>>>>>> b\n", 1, /conflict/],
    ["---\rparent: A\r---\rText\r", 1, /CR alone/],
    ["---\nparent: A\nText\n", 1, /no closing/],
    ["# Cart\n\n---\nparent: A\n---\n", 1, /text above/],
  ])("%j is broken, and keeps what can be read", (text, line, message) => {
    const fault = { line, message: expect.stringMatching(message) };
    expect(read(text)).toMatchObject({ parent: "A", broken: true, faults: [fault] });
  });

  test.each(["", "Just text.", "---\ntags: [a]\n---\n", "---\n\nA rule, then text: @owner\n"])(
    "%j is not part of the plan",
    (text) => expect(read(text)).toBeUndefined(),
  );

  test("a hand-written note's id is the same in every clone, wherever the project lies", () => {
    const text = "---\ntype: story\n---\n";
    expect(read(text)!.id).toBe("n-jry8cqb2");
    expect(readNote("Work/Store/Nodes/Cart.md", { text }, "Work/Store")!.id).toBe(read(text)!.id);
    expect(read(text, "Café".normalize("NFD"))!.id).toBe(read(text, "Café")!.id);
  });

  test.each([
    ["2027-03-01", "2027-03-01"],
    ["2027-03-01T23:30", "2027-03-01"],
    ["2027/3/1", "2027-03-01"],
    ["1st March 2027", "2027-03-01"],
    ["Mar 1, 2027", "2027-03-01"],
    ["13.03.2027", "2027-03-13"],
    ["01/03/2027", undefined],
    ["2027-02-30", undefined],
  ])("the date %s is %s", (typed, date) => {
    const note = withLines(`type: release\ndate: ${typed}`)!;
    expect(note).toMatchObject({ date });
    expect(note.faults).toHaveLength(date ? 0 : 1);
  });
});

describe("a key that nearly names a check", () => {
  const faultsOf = (lines: string) => withLines(lines)!.faults.map(({ property, line }) => [property, line]);

  test.each([
    ["type: requirement", "forbids: eval", "forbid"],
    ["type: requirement", "Forbidden patterns:\n  - eval", "forbid"],
    ["type: requirement", "raed_only: yes", "read_only"],
    ["type: requirement", "file: src/**", "files"],
    ["type: task", "verfy: npm test", "verify"],
    ["type: task", "verifies: npm test", "verify"],
    ["architect: 1", "prepare_command: npm ci", "prepare"],
  ])("is a fault: %s, %j", (type, line, key) => {
    expect(faultsOf(`${type}\n${line}`)).toEqual([[key, 3]]);
  });

  test("is none if it is read, or may be a person's own", () => {
    const own =
      'verified: Ann\nverifies: "[[Login]]"\nfile: "[[a/b.pdf]]"\nfixes: org/repo#1\nforbidden: true\nmiles: 3';
    expect(faultsOf(`type: requirement\nRead Only: true\n${own}`)).toEqual([]);
    expect(faultsOf("architect: 1\nprepared: by Ann\nverify_minutes: 5\nforbids: pets")).toEqual([]);
  });

  test("keeps work from being done unchecked", async () => {
    const { agent } = memoryClone(shop({ Cart: { type: "epic" }, Quiet: { type: "requirement", forbids: "console" } }));
    expect(await agent("complete_task", { node: "Cart", summary: "Built." })).toMatch(
      /^In review[^]*"forbids" is not understood.*Write "forbid:"/,
    );
  });
});
