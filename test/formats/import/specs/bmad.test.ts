import { expect, test } from "vitest";
import { imported } from "./imported-specs";

const EPICS = `# Library - Epic Breakdown
## Requirements Inventory
### Functional Requirements
FR1: Members borrow books
FR2: Members pay fines
### Additional Requirements
- Dates are in UTC
### FR Coverage Map
FR1: Epic 1 - Borrowing
## Epic List
### Epic 1: Loans
Lending.
### Epic 2: Fines
**FRs covered:** FR2
## Epic 1: Loans
### Story 1.1: Table
### Story 1.2: Form
As a member, I want to borrow.
## Epic 2: Fines
### Story 2.1: Calculator
`;
const sprint = (form: string) => ({
  "_bmad-output/planning-artifacts/epics.md": EPICS,
  "_bmad-output/implementation-artifacts/sprint-status.yaml": `note: a: b\ndevelopment_status:\n  epic-1: in-progress\n  1-1-table: done # merged\n  1-2-form: ${form}\n  epic-1-retrospective: optional\n\n  2-1-calculator: backlog\n  2-2-receipts: backlog\n`,
});

test("an epic is there once, with statuses from the sprint and requirements from the coverage map", async () => {
  const { tree, ready, rules, texts } = await imported(sprint("ready-for-dev"));
  expect(tree).toEqual([
    "Epic 1: Loans: in-progress",
    "  Story 1.1: Table: done",
    "  Story 1.2: Form: todo",
    "Epic 2: Fines: todo",
    "  Story 2.1: Calculator: todo",
    "  Story 2.2: Receipts: todo",
  ]);
  expect(ready).toEqual(["Story 1.2: Form"]);
  expect(rules).toEqual([
    "CON active Dates are in UTC @ ",
    "FR active FR1: Members borrow books @ Epic 1: Loans",
    "FR active FR2: Members pay fines @ Epic 2: Fines",
  ]);
  expect(texts["Epic 1: Loans"]).toContain("Lending.");
});

test("a story in review holds up nothing", async () => {
  expect((await imported(sprint("review"))).ready).toEqual(["Story 2.1: Calculator"]);
});

test("a started story goes on with its first open task, and a finished one offers none", async () => {
  const story = (status: string) =>
    `# Story 1.2: Form\n\n## Status\n\n${status}\n\n## Tasks / Subtasks\n\n- [x] Fields\n- [ ] Errors\n`;
  const files = (status: string) => ({ "docs/stories/1.2.form.md": story(status) });
  expect((await imported(files("InProgress"))).ready).toEqual(["Errors"]);
  expect((await imported(files("Done"))).tree).toEqual(["Epic 1: done", "  Story 1.2: Form: done"]);
});

const statuses = (...entries: string[]) => ({
  "_bmad-output/sprint-status.yaml": `development_status:\n${entries.map((entry) => `  ${entry}\n`).join("")}`,
});

test("started and ready work waits for nothing that was passed over, and comes first", async () => {
  const { ready, tree } = await imported(
    statuses(
      ...["epic-1: backlog", "2-1-fees: backlog", "3-1-list: backlog", "3-2-search: ready-for-dev"],
      ...["3-3-sorting: ready-for-dev", "4-1-table: done", "4-2-form: backlog"],
    ),
  );
  expect(ready).toEqual(["Story 3.1: List", "Story 3.2: Search", "Story 4.2: Form", "Story 2.1: Fees"]);
  expect(tree).toContain("Epic 1: draft");
});

test("a mention moves neither an NFR nor what the coverage map places", async () => {
  const epics = EPICS.replace("### Additional", "NFR1: No made-up data\n### Additional")
    .replace("- Dates", "- AD-1: Dates")
    .replace("**FRs covered:** FR2", "**FRs covered:** FR2\nNeeds consent (NFR1, AD-1). FR1 moved to the first epic.");
  expect((await imported({ "_bmad-output/epics.md": epics })).rules).toEqual([
    "CON active AD-1: Dates are in UTC @ ",
    "FR active FR1: Members borrow books @ Epic 1: Loans",
    "FR active FR2: Members pay fines @ Epic 2: Fines",
    "NFR active NFR1: No made-up data @ ",
  ]);
});

test("open action items are in the report", async () => {
  const items =
    '  - id: a\n    action: "Try it"\n    status: done\n  - id: b\n    action: "Tidy up"\n    status: open\n';
  const { remarks } = await imported({
    "_bmad-output/sprint-status.yaml": `development_status:\n  1-1-table: done\naction_items:\n${items}`,
  });
  expect(remarks.filter((remark) => remark.includes("action item"))).toEqual([expect.stringMatching(/\| Tidy up$/)]);
});

test("a translated coverage map places the requirements of a PRD, whatever the product is called", async () => {
  const { rules, remarks } = await imported({
    "_bmad-output/planning-artifacts/epics.md":
      "# Epics\n## Mapa de requisitos\n- FR-1: Epic 1 - Préstamos\n## Epic 1: Préstamos\n### Story 1.1: Formulario",
    "_bmad-output/planning-artifacts/prds/prd-book-reviews-2026-01-02/prd.md":
      "# PRD\n## Requisitos\n- FR-1: Prestar libros",
  });
  expect(rules).toEqual(["FR active FR-1: Prestar libros @ Epic 1: Préstamos"]);
  expect(remarks).toEqual([]);
});

test("the sprint status gives the order, and tells a story's own file from others with its number", async () => {
  const spec = (title: string, status: string) => `---\ntitle: ${title}\nstatus: ${status}\n---\nText.`;
  const { tree, remarks } = await imported({
    "_bmad-output/sprint-status.yaml": `development_status:
  1-1-table: done
  1-3-list: backlog
  1-4-sorting: backlog
  1-2-form: backlog
action_items:
  - id: one
    action: "Ask the desk
      about fines"
    status: open`,
    "_bmad-output/spec-1-1-a-few-fixes.md": spec("Fixes", "done"),
    "_bmad-output/spec-1-1-table.md": spec("Table", "done"),
    "_bmad-output/spec-1-3-1-4-list.md": spec("List", "draft"),
  });
  expect(tree.slice(1)).toEqual([
    "  Table: done",
    "  List: todo",
    "  Story 1.4: Sorting: todo",
    "  Story 1.2: Form: todo",
  ]);
  expect(remarks.join()).toContain("| Ask the desk about fines");
});

test("two entries with one number are two stories", async () => {
  const { tree } = await imported({
    ...statuses("1-1-table: done", "1-2-new-colours: done", "1-2-form: partial"),
    "_bmad-output/epics.md": EPICS,
  });
  expect(tree.slice(1, 4)).toEqual([
    "  Story 1.1: Table: done",
    "  1-2 new colours: done",
    "  Story 1.2: Form: in-progress",
  ]);
});

test("a line of the coverage map may list several stories", async () => {
  const { rules } = await imported({
    "_bmad-output/epics.md": EPICS.replace("Epic 1 - Borrowing", "Stories 1.2 and 2.1"),
  });
  expect(rules).toContain("FR active FR1: Members borrow books @ Story 1.2: Form, Story 2.1: Calculator");
});

test("bold lines and list items stand in for missing headings", async () => {
  const { tree, texts } = await imported({
    "docs/prd/epic-1-loans.md": `# Epic 1: Loans
**Story 1.1: Table**
As a clerk, I want a record.

**Story 1.2: Form**

- Story 2.1: needs this form`,
    "docs/prd/epic-2-fines.md": "# Epic 2: Fines\n1. **Story 2.1: Calculator** - ten cents a day",
    "docs/prd/epic-list.md": "# Epic List\n- **Epic 2: Fines**: late books\n- **Epic 3: Events**",
  });
  expect(tree).toEqual([
    "Epic 1: Loans: todo",
    "  Story 1.1: Table: todo",
    "  Story 1.2: Form: todo",
    "Epic 2: Fines: todo",
    "  Story 2.1: Calculator: todo",
    "Epic 3: Events: draft",
  ]);
  expect(texts["Story 1.1: Table"]).toContain("I want a record");
  expect(texts["Story 2.1: Calculator"]).toContain("ten cents");
  expect(texts["Epic 2: Fines"]).toContain("late books");
});

test("a story's file may be named after its epic, and a checklist doesn't take its place", async () => {
  const { tree } = await imported({
    "docs/stories/1.1.dod-checklist.md": "# Story 1.1: Table - Checklist\n- [x] Tested",
    "docs/stories/1.1.table.md": "# Story 1.1: Table\n## Status\nDone",
    "docs/stories/epic-1-story-1.2-form.md": "# Story 1.2: Form\n## Status\nDone",
  });
  expect(tree).toEqual(["Epic 1: done", "  Story 1.1: Table: done", "  Story 1.2: Form: done"]);
});

test("the sprint status may call an epic a phase, and its comments are kept", async () => {
  const { tree, texts } = await imported(
    statuses("phase-1: backlog", "1-1-table: done # after the audit", "# Epic 2: Fines", "2-1-fees: backlog"),
  );
  expect(tree).toEqual(["Epic 1: done", "  Story 1.1: Table: done", "Epic 2: Fines: todo", "  Story 2.1: Fees: todo"]);
  expect(Object.values(texts).join()).toContain("after the audit");
});

test("the brief of a story's task has the story's notes, which a later import doesn't repeat", async () => {
  const story = (status: string) => ({
    "docs/stories/1.2.form.md": `# Story 1.2: Form\nStatus: ${status}\n## Story\n${"Members borrow. ".repeat(50)}\n## Tasks\n- [ ] Fields\n## Dev Notes\nUse the date picker.`,
  });
  const { call, again } = await imported(story("Approved"));
  expect(JSON.stringify(await call("start_task", { node: "Fields" }))).toContain("Use the date picker.");
  const { texts } = await again(story("Done"));
  expect(Object.values(texts).filter((text) => text.includes("date picker"))).toHaveLength(1);
});

test.each([
  [
    "lists",
    'epics:\n- id: epic-1\n  title: Loans\n  status: in_progress\n  stories:\n    - id: "1.1"\n      status: complete\n      title: Table\n    - id: 2\n      name: "Form"\n      status: ready # soon',
  ],
  [
    "one-line maps",
    'epics:\n  - id: 1\n    name: Loans\n    status: backlog\n    stories:\n      - { id: "1.1", name: "Table", status: done }\n      - { id: "1.2", name: Form, status: not-started }',
  ],
  [
    "maps",
    "epics:\n  1:\n    name: Loans\n    status: backlog\n    stories:\n      story-1.1:\n        name: Table\n        status: done\n        notes: |\n          1-3-list: done\n      1-2-form: backlog\nretrospectives:\n  epic-1: done",
  ],
  [
    "a block for each sprint",
    "sprint_1_status:\n  1-1-table: done\n  1-2-form: blocked\ndevelopment_status:\n  # == Epic 1: Loans ==\n  1-2-form: backlog\nstories:\n  1-3-list: stories/1-3-review.md",
  ],
])("a sprint status may be written as %s, and is then kept as a document", async (_, yaml) => {
  const { tree, texts } = await imported({ "docs/sprint-status.yaml": yaml });
  expect(tree).toEqual(["Epic 1: Loans: in-progress", "  Story 1.1: Table: done", "  Story 1.2: Form: todo"]);
  expect(texts["Sprint status"]).toContain(yaml);
});

test("a sprint status with no entries is reported", async () => {
  const { remarks } = await imported({ ...sprint("done"), "_bmad-output/sprint-status.yaml": "weeks:\n  - week: 1" });
  expect(remarks).toContainEqual(expect.stringMatching(/^Names no epic or story.*output\/sprint-status.yaml$/));
});

test("a story that was split leaves its epic done, and a story may be about a retrospective", async () => {
  const { tree } = await imported(
    statuses("epic-1: done", "1-1-form: split", "1-1a-fields: done", "1-2-start-a-retrospective: done"),
  );
  expect(tree).toEqual([
    "Epic 1: done",
    "  Story 1.1: Form: cancelled",
    "  Story 1.1A: Fields: done",
    "  Story 1.2: Start a retrospective: done",
  ]);
});

test("files of epics that each count from 1 are kept apart", async () => {
  const epics = (name: string, rule: string, first: string, second: string) =>
    `## Requirements\nFR1: ${rule}\n## FR Coverage Map\nFR1: Epic 1\n## Epic 1: ${name}\n### Story 1.1: ${first}\n### Story 1.2: ${second}`;
  const files = {
    "_bmad-output/epics.md": epics("Loans", "Members borrow books", "Loan table", "Loan form"),
    "_bmad-output/epics-fines.md": epics("Fines", "Late returns cost a fee", "Calculator", "Receipts"),
    "_bmad-output/prd.md": "## Requirements\n- FR1: Lending is possible",
    "_bmad-output/1-1-loan-table.md": "# Story 1.1: Loan table\nStatus: done",
    "_bmad-output/1-1-calculator.md": "# Story 1.1: Calculator\nStatus: review",
    "_bmad-output/1-1-reminders.md": "# Story 1.1: Reminders\nStatus: done",
    ...statuses("epic-1: in-progress", "1-2-receipts: in-progress"),
  };
  const { tree, rules, again } = await imported(files);
  expect(tree).toEqual([
    "Epic 1: Loans: in-progress",
    "  Story 1.1: Loan table: done",
    "  Story 1.2: Loan form: todo",
    "  Story 1.1: Reminders: done",
    "Epic 1: Fines: in-progress",
    "  Story 1.1: Calculator: in-review",
    "  Story 1.2: Receipts: in-progress",
  ]);
  expect(rules).toEqual([
    "FR active FR1: Late returns cost a fee @ Epic 1: Fines",
    "FR active FR1: Members borrow books @ Epic 1: Loans",
  ]);
  expect((await again(files)).tree).toEqual(tree);
});

test("stories that are numbered through are listed by sprint, and may name their epic", async () => {
  const story = (id: string, title: string, status: string) =>
    `      - story_id: "${id}"\n        title: ${title}\n        epic: EPIC-001\n        status: ${status}\n`;
  const { tree } = await imported({
    "docs/sprint-status.yaml": `sprints:\n  - number: 1\n    status: done\n    stories:\n${story("STORY-001", "Table", "completed")}${story("STORY-002", "Form", "not_started")}epics:\n  - id: EPIC-001\n    name: Loans`,
    "docs/stories/STORY-002-form.md": "# STORY-002: Form\n**Status:** Not Started",
  });
  expect(tree).toEqual(["Epic 1: Loans: in-progress", "  STORY-001: Table: done", "  STORY-002: Form: todo"]);
});

test.each([
  ["Status: Implementation Complete", "in-review"],
  ["Status: Completed and tested", "done"],
  ["Status: Done. All tests pass", "done"],
  ["Status: Changes Required", "in-progress"],
  ["Status: 80% complete", "in-progress"],
  ["Status: 100% complete", "done"],
  ["## 📋 Status\n- **Owner**: Ann\n- **Status**: Done", "done"],
  ["## Story Metadata\n| Field | Value |\n|---|---|\n| **Status** | Ready for Review |", "in-review"],
])("a story with %j is %s", async (text, status) => {
  const { tree } = await imported({ "docs/stories/1.1.md": `# Story 1.1: Table\n${text}` });
  expect(tree[1]).toBe(`  Story 1.1: Table: ${status}`);
});

test("a coverage table may have bare numbers, and an id with two meanings binds only in its own file", async () => {
  const { rules } = await imported({
    "docs/epics.md":
      "## Requirements\n- FR1: Borrow books\n- FR2: Renew\n## Coverage\n| FR | Story |\n|--|--|\n| FR2 | 1.1 |\n## Epic 1: Loans\nFR1\n### Story 1.1: Form",
    "docs/epics-fines.md": "## Requirements\n- FR1: Charge fees\n## Epic 2: Fines\nFR1\n### Story 2.1: Fees",
  });
  expect(rules).toEqual([
    "FR active FR1: Borrow books @ Epic 1: Loans",
    "FR active FR1: Charge fees @ Epic 2: Fines",
    "FR active FR2: Renew @ Story 1.1: Form",
  ]);
});

const nested = (...entries: [key: string, dependsOn?: string][]) =>
  statuses(...entries.map(([key, list]) => `${key}:\n    status: backlog${list ? `\n    depends_on: ${list}` : ""}`));

test.each(["[1-3-list]", '["1.3"] # first', "Story 1.3", "\n      - 1-3", "\n    - story-1.3", "[3]"])(
  "depends_on: %j counts over the order of the sprint status",
  async (list) => {
    const { ready, remarks, texts } = await imported(nested(["1-1-table", list], ["1-2-form", "[1.1]"], ["1-3-list"]));
    expect([ready, remarks]).toEqual([["Story 1.3: List"], []]);
    expect(Object.values(texts).join()).toContain("depends_on: " + list);
  },
);

test("a story waits only for what it names, which may be in a later epic", async () => {
  const { ready, remarks } = await imported(nested(["1-1-table", "[epic-2]"], ["1-2-form", "[]"], ["2-1-fees"]));
  expect([ready.toSorted(), remarks]).toEqual([["Story 1.2: Form", "Story 2.1: Fees"], []]);
});

test("a dependency that is unknown is reported, and frees nothing", async () => {
  const { ready, remarks } = await imported(nested(["1-1-table"], ["1-2-form", "[the printer]"]));
  expect(ready).toEqual(["Story 1.1: Table"]);
  expect(remarks).toEqual([expect.stringMatching(/^Depends on something.*Story 1.2: Form → the printer$/)]);
});

test("dependencies may be listed apart from the statuses, and hold for a story that is ready for dev", async () => {
  const { ready } = await imported({
    "docs/sprint-status.yaml": `development_status:
  1-1-table: ready-for-dev
  1-2-form: ready-for-dev
stories:
  - { id: "1.1", dependencies: ["1.2"] }`,
  });
  expect(ready).toEqual(["Story 1.2: Form"]);
});

test.each([
  ["md", "## Epic 1: Loans\n| ID | Title | Status |\n|--|--|--|\n| 1.1 | Table | ✅ Done |\n| 1.2 | Form | backlog |"],
  ["md", "| Story | Status |\n|--|--|\n| Epic 1: Loans | |\n| `1-1-table` | done |\n| **Story 1.2: Form** | — |"],
  [
    "md",
    "| Epic | Name | Status |\n|--|--|--|\n| 1 | Loans | in-progress |\n\n" +
      "| # | Epic | Story | Status |\n|--|--|--|--|\n| [1.1](a.md) | 1 | Table | done |\n| 1.2 | 1 | Form | ready-for-dev |",
  ],
  ["yaml", "# Epic 1: Loans\n\n| Key | Status |\n|--|--|\n| 1-1-table | done |\n| 1-2-form | backlog |"],
])("sprint-status.%s may have tables, and is then kept as a document: %j", async (extension, text) => {
  const { tree, texts, remarks } = await imported({
    [`_bmad-output/sprint-status.${extension}`]: text,
    "_bmad-output/brief.md": "A library.",
  });
  expect(tree).toEqual(["Epic 1: Loans: in-progress", "  Story 1.1: Table: done", "  Story 1.2: Form: todo"]);
  expect(Object.values(texts).join()).toContain(text);
  expect(remarks).toEqual([]);
});

test("a table gives the epics' stories their statuses and dependencies, unless there is a YAML file", async () => {
  const table = {
    "_bmad-output/sprint-status.md":
      "| Story | Deps | Status |\n|--|--|--|\n| 1.1 | 2.1 | todo |\n| 1.2 | — | done |\n| Tidying | | todo |",
  };
  const { ready, remarks } = await imported({ "_bmad-output/epics.md": EPICS, ...table });
  expect(ready).toEqual(["Story 2.1: Calculator"]);
  expect(remarks).toEqual([expect.stringMatching(/^A row of the sprint status.*Tidying/)]);
  expect((await imported({ ...sprint("backlog"), ...table })).ready).toEqual(["Story 1.2: Form"]);
});
