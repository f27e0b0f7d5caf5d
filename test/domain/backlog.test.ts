import { expect, test } from "vitest";
import { backlogOf } from "../../src/domain/backlog";
import { nextTask } from "../../src/domain/next-task";
import { problemsOf } from "../../src/domain/problems";
import { planOf, titles } from "../support/plan";

const epic = { type: "epic" };
const ready = (...notes: Parameters<typeof planOf>) => titles(backlogOf(planOf(...notes).plan).ready);
const problems = (...notes: Parameters<typeof planOf>) =>
  problemsOf(planOf(...notes).plan).map(({ message }) => message);

test("the order is release, priority, depth, and then the person's order", () => {
  expect(
    ready({
      First: { type: "release", order: 1 },
      Second: { type: "release", order: 2 },
      Old: { type: "release", order: 0, status: "shipped" },
      Root: epic,
      Unplanned: { parent: "Root", priority: "P1" },
      "Under shipped": { parent: "Root", release: "Old" },
      Later: { parent: "Root", release: "Second", priority: "P1" },
      "Step 10": { parent: "Root", release: "First" },
      "Step 2": { parent: "Root", release: "First" },
      Ordered: { parent: "Root", release: "First", order: 7.5 },
      Group: { parent: "Root", release: "First" },
      Deep: { parent: "Group" },
      Urgent: { parent: "Root", release: "First", priority: "P1" },
    }),
  ).toEqual(["Urgent", "Deep", "Ordered", "Step 2", "Step 10", "Later", "Unplanned", "Under shipped"]);
});

test("a prerequisite takes the urgency of what waits on it, through containers and chains", () => {
  expect(
    ready({
      A: { ...epic, priority: "P2" },
      Wanted: { ...epic, depends_on: "Middle" },
      "Urgent part": { parent: "Wanted", priority: "P1" },
      Middle: { ...epic, priority: "P3", depends_on: "Base" },
      Base: { ...epic, priority: "P3" },
      "Base part": { parent: "Base" },
    }),
  ).toEqual(["Base part", "A"]);
});

test.each(["blocked", "draft", "cancelled"])("work under a %s parent is not offered", (status) => {
  expect(ready({ Root: { ...epic, status }, Part: { parent: "Root" } })).toEqual([]);
});

test("a container is not offered, unless all of its children are cancelled", () => {
  expect(
    ready({
      A: epic,
      "A part": { parent: "A", status: "draft" },
      B: epic,
      "B part": { parent: "B", status: "cancelled" },
    }),
  ).toEqual(["B"]);
});

test("a cancelled dependency doesn't block, and one in review does", () => {
  expect(
    ready({
      Dropped: { ...epic, status: "cancelled" },
      "Dropped part": { parent: "Dropped" },
      Offered: { ...epic, status: "in-review" },
      A: { ...epic, depends_on: ["Dropped", "Dropped part"] },
      B: { ...epic, depends_on: "Offered" },
    }),
  ).toEqual(["A"]);
});

test("an open bug doesn't hold up what depends on its ancestors, but does what depends on it", () => {
  expect(
    ready({
      Base: epic,
      Built: { parent: "Base", status: "done" },
      Crash: { parent: "Base", tags: "[Bug]" },
      "On base": { ...epic, depends_on: "Base" },
      "On crash": { ...epic, depends_on: "Crash" },
    }),
  ).toEqual(["Crash", "On base"]);
});

test("a dependency on nothing keeps the work waiting, and is named", () => {
  const notes = { A: { ...epic, depends_on: "[[Gone]]" }, Part: { parent: "A" } };
  expect(ready(notes)).toEqual([]);
  expect(problems(notes)).toEqual(['depends_on names "Gone", which is no node of this project']);
});

test("a status that is not understood is a problem, and its node is not offered", () => {
  const notes = { A: { ...epic, status: "nearly" } };
  expect([ready(notes), problems(notes)]).toEqual([[], ['status "nearly" is not understood']]);
});

test("work assigned to someone else is passed over, and under keeps to a subtree", () => {
  const { plan, node } = planOf({ A: { ...epic, assignee: "owner" }, B: { ...epic, assignee: "Claude" }, C: epic });
  const next = (under?: string) =>
    nextTask(plan, new Map(), { role: "agent", name: "claude" }, under ? [node(under)] : [])?.node.title;
  expect([next(), next("C"), next("A")]).toEqual(["B", "C", undefined]);
});

test.each([
  ["each other", { A: { ...epic, depends_on: "B" }, B: { ...epic, depends_on: "A" } }],
  ["itself", { A: { ...epic, depends_on: "A" } }],
  ["its parent", { A: epic, B: { parent: "A", depends_on: "A" } }],
  ["its child", { A: { ...epic, depends_on: "B" }, B: { parent: "A" } }],
  [
    "what waits on its ancestor",
    { A: epic, B: { parent: "A", depends_on: "D" }, C: { ...epic, depends_on: "A" }, D: { parent: "C" } },
  ],
])("work that depends on %s is reported as a loop", (_name, notes) => {
  expect(problems(notes)).toEqual([expect.stringMatching(/^Dependency loop: /)]);
  expect(ready(notes)).toEqual([]);
});

test("parts of two epics may depend on each other's without a loop", () => {
  const notes = {
    A: epic,
    B: epic,
    A1: { parent: "A" },
    A2: { parent: "A", depends_on: "B1" },
    B1: { parent: "B", depends_on: "A1" },
  };
  expect(problems(notes)).toEqual([]);
});

test("a parent loop is reported, and its nodes and their children stay visible", () => {
  const { plan, node } = planOf({ A: { parent: "B" }, B: { parent: "A" }, C: { parent: "B" } });
  expect([titles(plan.roots), node("C").parent?.title]).toEqual([["A", "B"], "B"]);
  expect(problemsOf(plan).map(({ path, line }) => `${path}:${line}`)).toEqual([
    "Shop/Nodes/A.md:2",
    "Shop/Nodes/B.md:2",
  ]);
});

test("a chain of 20,000 dependencies has one ready task, and no loop", () => {
  const chain = Object.fromEntries(
    Array.from({ length: 20_000 }, (_, at) => [`S${at}`, at ? { ...epic, depends_on: `S${at - 1}` } : epic]),
  );
  const { plan } = planOf(chain);
  expect([titles(backlogOf(plan).ready), problemsOf(plan)]).toEqual([["S0"], []]);
});
