import { expect, test } from "vitest";
import { warningsOf, importedPlanOf, treeOf } from "../imported-plans";

const read = (json) => importedPlanOf({ "tasks.json": JSON.stringify(json, null, 2) });
const tasks = [
  { id: 1, title: "Store", status: "done", subtasks: [{ id: 1, title: "Index", status: "pending" }] },
  {
    id: "2",
    title: "Cart",
    description: "Holds items.",
    details: "Use a map.",
    testStrategy: "Add two.",
    complexity: 5,
    priority: "critical",
    status: "in-progress",
    dependencies: [1],
    subtasks: [
      { id: 1, title: "Model", status: "review" },
      { id: 2, title: "View", status: "deferred", dependencies: [1, "1.1"] },
    ],
  },
];

test("the tagged and the legacy file give the same plan", async () => {
  const importedPlan = await read({ master: { tasks, metadata: { description: "Tasks for master context" } } });
  expect(await read({ tasks })).toEqual(importedPlan);
  expect(treeOf(importedPlan, true)).toEqual([
    "Store: done",
    "  Index: draft",
    "Cart: in-progress",
    "  Model: in-review",
    "  View: draft",
  ]);
  expect(warningsOf(importedPlan)).toEqual([
    'Priority "critical" was read as P1 | 2 Cart',
    'Status "deferred" was read as draft | 2.2 View',
    "Open under a closed parent, so it is a draft | Index",
  ]);
});

test("a subtask's bare number means its sibling", async () => {
  expect((await read({ tasks })).nodes[4].dependsOn).toEqual(["master/2.1", "master/1.1"]);
});

test("all text and unknown fields are kept", async () => {
  expect((await read({ tasks })).nodes[2].body).toBe(
    "Holds items.\n\n## Details\n\nUse a map.\n\n## Test strategy\n\nAdd two.\n\n## Imported fields\n\n- complexity: 5",
  );
});

test("each of several tags is a subtree with its own numbering", async () => {
  const list = (title) => ({ tasks: [{ id: 1, title }] });
  const importedPlan = await read({ master: list("A"), empty: { tasks: [] }, mobile: list("B") });
  expect(treeOf(importedPlan)).toEqual(["master", "  A", "mobile", "  B"]);
  expect(warningsOf(importedPlan)).toEqual(["Skipped a tag with no tasks | empty"]);
});

test("odd items are kept", async () => {
  const importedPlan = await read({
    tasks: [{ id: 1 }, { id: 1, title: "Two\nlines" }, "Bare", { title: "x".repeat(1001) }],
  });
  expect(treeOf(importedPlan)).toEqual(["Untitled", "Two lines", "Bare", `${"x".repeat(100)}…`]);
  expect(new Set(importedPlan.nodes.map(({ key }) => key)).size).toBe(4);
  expect(importedPlan.nodes[3].body).toHaveLength(1001);
});

test.each([
  ["tasks.json", '{"tasks": [', /tasks.json is not valid JSON/],
  ["package.json", '{"name": "shop"}', /package.json is not a plan/],
  ["tasks.json", '{"tasks": []}', /has no items/],
  ["tasks.json", "{\0}\0", /not UTF-8/],
  ["people.csv", "Name,Age\nA,1", /lacks these columns: Summary .* It has: Name, Age/],
])("%s with %j is refused", async (path, text, message) => {
  await expect(importedPlanOf({ [path]: text })).rejects.toThrow(message);
});

test("a bare list, and tags under a key of their own, give the same plan", async () => {
  expect(await read(tasks)).toEqual(await read({ tasks }));
  expect(await read({ tags: { master: { tasks } }, currentTag: "master" })).toEqual(await read({ tasks }));
});

test("a file that is both legacy and tagged keeps its two lists apart", async () => {
  const importedPlan = await read({ tasks: [{ id: 1, title: "A" }], master: { tasks: [{ id: 1, title: "B" }] } });
  expect(treeOf(importedPlan)).toEqual(["master", "  B", "master~2", "  A"]);
});

test("a name or a description stands in for a title, and the file's own are kept", async () => {
  const subtasks = [{ id: 1, description: "Model" }];
  const importedPlan = await read({
    project: "Shop",
    description: "Sells.",
    tasks: [{ id: 1, name: "Cart", subtasks }],
  });
  expect(treeOf(importedPlan)).toEqual(["Cart", "  Model"]);
  expect(importedPlan).toMatchObject({ title: "Shop", description: "Sells." });
});
