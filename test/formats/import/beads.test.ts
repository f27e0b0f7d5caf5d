import { expect, test } from "vitest";
import { warningsOf, importedPlanOf, treeOf } from "../imported-plans";

const read = (...lines) =>
  importedPlanOf({
    "issues.jsonl": lines.map((line) => (typeof line === "string" ? line : JSON.stringify(line))).join("\r\n"),
  });
const link = (type, id) => ({ type, depends_on_id: id });

test("issues come in their order of creation, with links, tags and text", async () => {
  const importedPlan = await read(
    {
      id: "s-a",
      title: "Crash",
      created_at: "2026-02-02T00:00:00Z",
      status: "in_progress",
      priority: 0,
      issue_type: "bug",
      labels: ["Needs Design"],
      acceptance_criteria: "- No crash\n- [x] Logged",
      comments: [{ author: "ci", text: "Seen again" }],
      dependencies: [link("parent-child", "s-e"), link("blocks", "s-e.1"), link("related", "s-x")],
    },
    { id: "s-e", title: "Shop", issue_type: "epic", status: "open", created_at: "2026-01-01T00:00:00Z" },
    { id: "s-e.1", title: "Cart", status: "closed", created_at: "2026-01-02T00:00:00Z" },
  );
  expect(treeOf(importedPlan, true)).toEqual(["Shop: todo", "  Cart: done", "  Crash: in-progress"]);
  expect(importedPlan.nodes[2]).toMatchObject({ priority: "P1", tags: ["bug", "needs design"], dependsOn: ["s-e.1"] });
  expect(importedPlan.nodes[2].body).toMatch(/- \[ \] No crash\n- \[x\] Logged[^]*Seen again[^]*- related: s-x/);
});

test("what is no live issue is skipped and reported", async () => {
  const importedPlan = await read(
    { id: "a", title: "Old" },
    "{oops",
    "",
    { id: "b", status: "tombstone" },
    { id: "a", title: "A" },
  );
  expect(treeOf(importedPlan)).toEqual(["A"]);
  expect(warningsOf(importedPlan)).toEqual([
    "Skipped a line that is not an issue in valid JSON | line 2",
    "Listed twice; the later line was read | a",
    "Skipped a deleted issue | b",
  ]);
});

test("a loop of parents is cut, and what hangs below it stays there", async () => {
  const under = (id, parent) => ({ id, title: id, dependencies: [link("parent-child", parent)] });
  const importedPlan = await read(under("c", "a"), under("a", "b"), under("b", "a"));
  expect(treeOf(importedPlan)).toEqual(["a", "  c", "  b"]);
  expect(warningsOf(importedPlan)).toEqual(["Its parents form a loop, so it is placed at the top | a"]);
});

test("a file with a git conflict is refused", async () => {
  await expect(read({ id: "a" }, "<<<<<<< HEAD")).rejects.toThrow(/conflict at line 2/);
});

test("a memory becomes a document", async () => {
  const { docs } = await read({ _type: "memory", key: "branches", value: "Only main." });
  expect(docs).toMatchObject([{ title: "branches", body: "Only main." }]);
});

test("the issues may be one JSON list", async () => {
  const list = JSON.stringify([{ id: "a", title: "A", issue_type: "task" }], null, 2);
  expect(treeOf(await importedPlanOf({ "issues.json": list }))).toEqual(["A"]);
});
