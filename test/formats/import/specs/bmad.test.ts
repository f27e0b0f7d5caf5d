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
