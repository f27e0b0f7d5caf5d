import { expect, test } from "vitest";
import { imported } from "./imported-specs";

const SPECS = {
  "openspec/specs/loans/spec.md":
    "## Requirements\n### Requirement: Limit\nFive books.\n### Requirement: Term\nTwo weeks.\n",
};
const change = (folder: string) => ({
  [`openspec/changes/${folder}/proposal.md`]: "## Why\nMembers read more.\n",
  [`openspec/changes/${folder}/tasks.md`]:
    "## 1. Work\n- [x] 1.1 Table\n- [ ] 1.2 Form\n- [ ] 1.3 <!-- Task description -->\n",
  [`openspec/changes/${folder}/specs/loans/spec.md`]: "## MODIFIED Requirements\n### Requirement: Limit\nTen books.\n",
});

test("a change is bound by its capability, and overrides what it modifies", async () => {
  const { ready, call, problems } = await imported({ ...SPECS, ...change("higher-limit") });
  expect([ready, problems]).toEqual([["1.2 Form"], []]);
  const brief = await call("start_task", { node: "1.2 Form" });
  for (const text of ["Members read more.", "Ten books.", "Two weeks."]) expect(brief).toContain(text);
  expect(brief).not.toContain("Five books.");
});

test("an archived change offers nothing, and its requirements don't bind twice", async () => {
  const { ready, rules, tree } = await imported({ ...SPECS, ...change("archive/2026-01-02-higher-limit") });
  expect([ready, rules]).toEqual([[], ["FR active Limit @ Loans", "FR active Term @ Loans"]]);
  expect(tree).toContain("Higher limit: done");
});

test("a change that was archived since the first import is not new", async () => {
  const first = await imported(change("higher-limit"));
  expect((await first.again(change("archive/2026-01-02-higher-limit"))).tree).toEqual(first.tree);
});

test("list items group the boxes below them, also in a tasks.md that is one folder too deep", async () => {
  const { tree, remarks } = await imported({
    "openspec/changes/loans/loans/tasks.md":
      "1. **Server**\n   - [x] Table\n2. **Page**\n   - [ ] Form\n     - Fields:\n       - [ ] Date",
    "openspec/changes/loans/tasks-later.md": "- [ ] Chart",
  });
  expect(tree.slice(1)).toEqual([
    "  Server: done",
    "    Table: done",
    "  Page: todo",
    "    Form: todo",
    "      Date: todo",
  ]);
  expect(remarks).toContain(
    "Is not the feature's tasks.md, so its open boxes stay text | openspec/changes/loans/tasks-later.md",
  );
});

test("a list with no boxes has its numbered steps as tasks", async () => {
  const { tree, ready, texts } = await imported({
    "openspec/changes/fines/tasks.md":
      "# Tasks\n1. Add the table. [x]\n2. Add the form\n   1. With a date\n## Dependencies\n1. A printer\n## Rollback\n1. Revert\n",
    "openspec/changes/holds/tasks.md":
      "# Tasks\n## 1. Data ✅\n### 1.1 Queue\nText.\n## 2. Screens\n### 2.1 Button\n- Blue\n## Definition of Done\n- [ ] Shown",
  });
  expect(tree).toEqual([
    "Fines: in-progress",
    "  Add the table: done",
    "  Add the form: todo",
    "Holds: in-progress",
    "  1. Data ✅: done",
    "    1.1 Queue: done",
    "  2. Screens: todo",
    "    2.1 Button: todo",
  ]);
  expect(ready.toSorted()).toEqual(["2.1 Button", "Add the form"]);
  expect(texts["Add the form"]).toContain("With a date");
});

test("in an archived change, a task with no box is done", async () => {
  const { remarks } = await imported({ "openspec/changes/archive/2026-01-02-fines/tasks.md": "1. Add the table" });
  expect(remarks).toEqual(["Has no checkbox, and was read as done | Add the table"]);
});
