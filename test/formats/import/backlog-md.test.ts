import { expect, test } from "vitest";
import { warningsOf, importedPlanOf, treeOf } from "../imported-plans";

const note = (properties, body = "") => `---\n${properties}\n---\n${body}`;
const FILES = {
  "backlog/config.yml": 'project_name: "Shop"',
  "backlog/tasks/readme.md": "# Tasks",
  "backlog/tasks/shop-7 - Cart.md": note(
    "id: SHOP-007\ntitle: 'Cart: basics'\nstatus: In Progress\nassignee: @bot\nlabels: ['ui', web]\nmilestone: m-1",
    "\n## Description\n\n<!-- SECTION:DESCRIPTION:BEGIN -->\nHolds items.\n<!-- SECTION:DESCRIPTION:END -->\n\n## Acceptance Criteria\n- [x] #1 Adds up\n",
  ),
  "backlog/completed/2026/q1/a.md": note("id: SHOP-7.01\ntitle: Model\nstatus: Done\nparent_task_id: task-7"),
  "backlog/tasks/shop-8 - Gift-cards.md": "Just text.",
  "backlog/tasks/b.md": note("id: SHOP-9\ntitle: Pay\ndependencies:\n  - task-7\ncreated_date: 2026-03-01"),
  "backlog/archive/tasks/c.md": note("id: SHOP-9\ntitle: Fax\nstatus: To Do\ncreated_date: 2026-01-01"),
  "backlog/drafts/d.md": note("id: DRAFT-7\ntitle: Idea\nstatus: To Do"),
  "backlog/milestones/m-1 - beta.md": note("id: m-1\ntitle: Beta"),
  "backlog/decisions/e.md": note("id: decision-1\ntitle: SQLite\nstatus: accepted", "One file."),
  "backlog/decisions/f.md": note("id: decision-2\ntitle: XML\nstatus: rejected"),
  "backlog/docs/guides/tasks/setup.md": "# Setup\nRun it.",
};

test("tasks, drafts and the archive become nodes, whatever their id's prefix", async () => {
  const importedPlan = await importedPlanOf(FILES);
  expect(treeOf(importedPlan, true)).toEqual([
    "Idea: draft",
    "Cart: basics: in-progress",
    "  Model: done",
    "Gift cards: todo",
    "Fax: cancelled",
    "Pay: todo",
  ]);
  expect(importedPlan.nodes[5].dependsOn).toEqual([importedPlan.nodes[1].key]);
  expect(importedPlan.title).toBe("Shop");
});

test("a note with invalid YAML keeps all its properties", async () => {
  const importedPlan = await importedPlanOf(FILES);
  expect(importedPlan.nodes[1]).toMatchObject({ assignee: "bot", tags: ["ui", "web"], release: "m-1" });
  expect(importedPlan.nodes[1].body).toMatch(/^Holds items.\n\n## Acceptance Criteria\n- \[x\] Adds up\n/);
  expect(warningsOf(importedPlan)).toContain("Invalid YAML, read one property at a time | tasks/shop-7 - Cart.md");
});

test("milestones, decisions and docs come too", async () => {
  expect(await importedPlanOf(FILES)).toMatchObject({
    releases: [{ title: "Beta" }],
    requirements: [
      { title: "SQLite", status: "active" },
      { title: "XML", status: "retired" },
    ],
    docs: [{ title: "Setup" }],
  });
});

test("a task that was given an archived task's id is not taken for it", async () => {
  const keyOf = async (files, title) => (await importedPlanOf(files)).nodes.find((node) => node.title === title).key;
  const earlier = Object.fromEntries(Object.entries(FILES).filter(([path]) => path !== "backlog/tasks/b.md"));
  expect(await keyOf(FILES, "Fax")).toBe(await keyOf(earlier, "Fax"));
});

test("the backlog is found below a tasks folder of the code's own", async () => {
  const importedPlan = await importedPlanOf({
    "shop/tasks/notes.md": "How the cron jobs run.",
    "shop/docs/work/tasks/task-1 - Cart.md": "---\nid: task-1\ntitle: Cart\n---\n",
  });
  expect(treeOf(importedPlan)).toEqual(["Cart"]);
});
