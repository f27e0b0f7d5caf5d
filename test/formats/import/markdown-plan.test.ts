import { expect, test } from "vitest";
import { warningsOf, importedPlanOf, treeOf } from "../imported-plans";

const read = (text) => importedPlanOf({ "PLAN.md": text });

test("with checkboxes, the boxes are the work and the rest is kept as text", async () => {
  const importedPlan = await read(`---
owner: web
---
# Shop plan
What we sell.

## Why
- People asked for it, again and again, for as long as anyone can
  remember.

## Checkout
Goals:
- Fast

- [x] **Cart** — holds items
- [ ] A payment form that takes every card that the bank has told us about
  so far.
  More text.
  - with a note
  - [ ] Card field

### Risks
Fraud.

## Phase 3
Later.

## Backlog
- Gift cards
`);
  expect(importedPlan).toMatchObject({
    title: "Shop plan",
    docs: [{ title: "Why", body: expect.stringMatching(/^- People .* can\n {2}remember.$/) }],
  });
  expect(importedPlan.description).toMatch(/owner: web[^]*What we sell/);
  expect(treeOf(importedPlan, true)).toEqual([
    "Checkout",
    "  Cart: done",
    "  A payment form that takes every card that the bank has told us about so far.: todo",
    "    Card field: todo",
    "Phase 3",
    "Backlog: todo",
    "  Gift cards",
  ]);
  expect(importedPlan.nodes[0].body).toBe("Goals:\n- Fast\n\n### Risks\nFraud.");
  expect(importedPlan.nodes[2].body).toBe("More text.\n- with a note");
  expect(warningsOf(importedPlan)).toContain("A section with no work in it became a document | line 7: Why");
});

test("without checkboxes, headings and bullets are the work, and their marks give the status", async () => {
  const importedPlan = await read(
    "## Done\n- A\n## Search (in progress)\n- B ✅\n- ~~C~~\n## Maps\n**Status:** Blocked\n## Notes\n- D",
  );
  expect(treeOf(importedPlan, true)).toEqual([
    "Done: done",
    "  A: done",
    "Search (in progress): in-progress",
    "  B ✅: done",
    "  ~~C~~: cancelled",
    "Maps: blocked",
  ]);
  expect(importedPlan.docs).toMatchObject([{ title: "Notes", body: "- D" }]);
});

test("an item keeps its key when others are added or it is ticked", async () => {
  const [before, after] = [await read("## A\n- [ ] B"), await read("## New\n- [ ] B\n## A\n- [ ] C\n- [x] B")];
  expect(after.nodes[4].key).toBe(before.nodes[1].key);
  expect(after.nodes[1].key).not.toBe(before.nodes[1].key);
});

test("a plain bullet is work in a list of checkboxes, and text where it describes the item above", async () => {
  const importedPlan = await read(
    "## ✅ Checklist\n[x] A\n- B\n-[ ] C\n## Task 2\n- **Status**: Done\n- **Priority:** High\n## Completed work\n- D",
  );
  expect(treeOf(importedPlan, true)).toEqual([
    "✅ Checklist",
    "  A: done",
    "  B",
    "  C: todo",
    "Task 2: done",
    "Completed work: done",
    "  D: done",
  ]);
  expect(importedPlan.nodes[4]).toMatchObject({ priority: "P1", body: "- **Status**: Done\n- **Priority:** High" });
});

test.each([
  ["[ x] A", "A: done"],
  ["[x ] A", "A: done"],
  ["[X]A", "A: done"],
  ["[✓] A", "A: done"],
  ["[*] A", "A: in-progress"],
  ["[?] A", "[?] A: todo"],
  ["[ ]* A", "A: todo"],
  ["[ ] ~~A~~ (no longer)", "~~A~~ (no longer): cancelled"],
  ["[x] ~~A~~", "~~A~~: done"],
  ["[x](notes.md) A", "[x](notes.md) A"],
  ["[]byte parser", "[]byte parser"],
])("the bullet %s is %s", async (line, node) => {
  expect(treeOf(await read(`- ${line}`), true)).toEqual([node]);
});

test.each([
  ["v1 (Phases 1-5) — SHIPPED 2026-02-08", "done"],
  ["v1 (shipped 2026-01)", "done"],
  ["Phase 7: COMPLETE", "done"],
  ["DONE: Menu", "done"],
  ["[WIP] Menu", "in-progress"],
  ["Menu :white_check_mark:", "done"],
  ["~~Menu~~ ✅", "done"],
  ["~~Menu~~ (dropped)", "cancelled"],
  ["Menu\n**Status**: Complete (2026-01-02)", "done"],
  ["Recently completed", "done"],
  ["Previous releases", "done"],
  ["Done in v1.2", "done"],
  ["Shipped orders page", undefined],
  ["Ideas", "draft"],
  ["Phase 3 - Review", undefined],
  ["Sync (not done)", undefined],
  ["Sync (80% complete)", undefined],
  ["Sync (2/5 done)", undefined],
  ["Sync\nStatus: 80% complete", undefined],
])("the heading %j has the status %s", async (heading, status) => {
  expect((await read(`## ${heading}\n`)).nodes[0].status).toBe(status);
});

test("a legend and what is ruled out are no work, and a column gives its list a status or priority", async () => {
  const importedPlan = await read(
    "# TODO\n## Status legend\n- [ ] Open\n- [x] Done\n## In progress\n- [ ] A\n## High priority\n- B\n## Out of scope\n- [ ] C\n## Future\n- D\n## Review\nIt went well.",
  );
  expect(treeOf(importedPlan, true)).toEqual([
    "In progress: in-progress",
    "  A: in-progress",
    "High priority: todo",
    "  B",
    "Out of scope: cancelled",
    "  C: draft",
    "Future: todo",
    "  D",
  ]);
  expect(importedPlan.nodes[2].priority).toBe("P1");
  expect(importedPlan.docs.map(({ title }) => title)).toEqual(["Status legend", "Review"]);
  expect(importedPlan.title).toBeUndefined();
});

test("bold lines that divide checkboxes are headings, and a lone one is text", async () => {
  const importedPlan = await read(
    "## A\n**Server:**\n- [x] B\n\n**Client**\n\n- [ ] C\n\nLater.\n## D\n**Tasks:**\n- [ ] E",
  );
  expect(treeOf(importedPlan)).toEqual(["A", "  Server", "    B", "  Client", "    C", "D", "  E"]);
  expect(importedPlan.nodes.map(({ body }) => body).filter(Boolean)).toEqual(["Later.", "**Tasks:**"]);
});

const TABLE = `## Q1
| # | Feature | Status | Priority | Notes |
|:-|-|:-:|-|-|
| 1 | **Login** | ✅ Done | High | a \\| b |
| 2 | Search | Planned | | |
`;

test("the rows of a table with titles and statuses are nodes", async () => {
  const importedPlan = await read(TABLE);
  expect(treeOf(importedPlan, true)).toEqual(["Q1", "  Login: done", "  Search: todo"]);
  expect(importedPlan.nodes[1].priority).toBe("P1");
  expect(importedPlan.nodes[1].body).toBe(
    "- **#**: 1\n- **Status**: ✅ Done\n- **Priority**: High\n- **Notes**: a | b",
  );
});

test.each(["## Phase 1: Login", "- [ ] Login"])("a table that sums up %j stays text", async (work) => {
  const importedPlan = await read(`${TABLE}\n${work}`);
  expect(importedPlan.nodes).toHaveLength(2);
  expect(importedPlan.nodes[0].body).toContain("| 2 | Search |");
  expect(warningsOf(importedPlan)).toContain("A table is kept as text; its rows are not nodes | line 2");
});

test("a table's statuses may be checkboxes, and a row of dashes starts no second table", async () => {
  const importedPlan = await read("| Done | Task |\n|-|-|\n| [x] | **A**: more |\n| - | - |\n| [ ] | B |");
  expect(treeOf(importedPlan, true)).toEqual(["A: done", "-", "B: todo"]);
  expect(importedPlan.nodes[0].body).toContain("more");
});

test("a phase that is both a checkbox and a section is one node", async () => {
  const importedPlan = await read(
    "## Phases\n- [x] **Phase 1: Cart** - holds\n- [ ] Phase 2: Pay\n## Phase 1: Cart\nText.\n## Phase 2: Pay\n- [ ] Form",
  );
  expect(treeOf(importedPlan, true)).toEqual(["Phase 1: Cart: done", "Phase 2: Pay", "  Form: todo"]);
  expect(importedPlan.docs[0].body).toContain("- [x] **Phase 1: Cart** - holds");
});

test("a checkbox in a comment is text, and is reported", async () => {
  const importedPlan = await read("%%\n- [ ] Fax\n%%\n\n- [ ] Cart %% soon %%");
  expect(importedPlan).toMatchObject({
    description: "%%\n- [ ] Fax\n%%",
    nodes: [{ title: "Cart", body: "%% soon %%" }],
  });
  expect(warningsOf(importedPlan)).toEqual([
    "A checkbox in a comment or a code block is kept as text | line 2: [ ] Fax",
  ]);
});
