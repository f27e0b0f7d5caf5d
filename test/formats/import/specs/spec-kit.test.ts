import { expect, test } from "vitest";
import { imported } from "./imported-specs";

const SPEC = `# Feature Specification: Loans

**Input**: Members borrow books

## Requirements

- **FR-001**: A member MUST hold
  at most five books.
- **FR-002**: Loans last [NEEDS CLARIFICATION: how long?]
- **FR-003**: System MUST [specific capability, e.g., "lend"]
- **NFR-001 (Speed)**: A loan takes under a second.

## Assumptions

- Every member has a card
`;
const TASKS = `# Tasks: Loans

## Phase 1: Setup

- [X] T001 Loan table
- [ ] **T002** [P] Loan form in app/[name]/page.tsx (FR-001)
- [ ] T003 [P] Loan list
- [ ] T004 Reminder
- [ ] TXXX Cleanup

**Checkpoint**: Lending works
---

## Phase 2: User Story 1 - Renewals (Priority: P1)

### Tests

- [ ] T005 [US1] Renewal test

## Phase 3: User Story 2 - Holds (Priority: P2)

- [ ] T006 [US2] Hold queue

## Phase 4: Polish

- [ ] T007 Manual

## Dependencies

- T004 blocks T005

## Validation Checklist

- [ ] Each task names a file
`;
const FILES = {
  "specs/001-loans/spec.md": SPEC,
  "specs/001-loans/tasks.md": TASKS,
  "specs/001-loans/research.md": "SQLite will do.\n",
};
const ticked = (ids: RegExp) => ({
  ...FILES,
  "specs/001-loans/tasks.md": TASKS.replace(/\[ \](.*)/g, (line, rest) => (ids.test(rest) ? `[x]${rest}` : line)),
});

test("a feature has its tasks below it, and its requirements on what they concern", async () => {
  const { tree, rules, texts, remarks, problems } = await imported(FILES);
  expect(tree.slice(0, 6)).toEqual([
    "Loans: in-progress",
    "  Phase 1: Setup: in-progress",
    "    T001 Loan table: done",
    "    T002 Loan form in app/[name]/page.tsx (FR-001): todo",
    "    T003 Loan list: todo",
    "    T004 Reminder: todo",
  ]);
  expect(tree).toHaveLength(13);
  expect(rules).toEqual([
    "FR active FR-001: A member MUST hold at most five books @ T002 Loan form in app/[name]/page.tsx (FR-001)",
    "FR proposed FR-002: Loans last [NEEDS CLARIFICATION: how long?] @ Loans",
    "NFR active NFR-001: (Speed): A loan takes under a second @ Loans",
  ]);
  expect(texts["Phase 1: Setup"]).toContain("Lending works");
  expect(texts["Loans: Spec"]).toContain("Every member has a card");
  expect(texts["Loans: Research"]).toContain("SQLite will do.");
  expect(remarks).toContain("Is a template's placeholder, so it stays text | TXXX Cleanup");
  expect(remarks).toContain("A box of a checklist about the tasks stays text | Each task names a file");
  expect(problems).toEqual([]);
});

test.each([
  ["parallel tasks are ready together", /none/, ["T002", "T003"]],
  ["the task after them waits for both", /T002/, ["T003"]],
  ["a task finished out of turn releases nothing", /T00[24]/, ["T003"]],
  ["user stories are ready together, by priority", /T00[234]/, ["T005", "T006"]],
  ["the last phase waits for every story", /T00[2346]/, ["T005"]],
])("%s", async (_, done, expected) => {
  expect((await imported(ticked(done))).ready.map((title) => title.slice(0, 4))).toEqual(expected);
});

test("a byte order mark, CRLF and capitals in names change nothing", async () => {
  const saved = Object.entries(FILES).map(([path, text]) => [
    path.toUpperCase(),
    `\uFEFF${text.replaceAll("\n", "\r\n")}`,
  ]);
  const [clean, other] = [await imported(FILES), await imported(Object.fromEntries(saved))];
  expect([other.tree, other.rules, other.ready]).toEqual([clean.tree, clean.rules, clean.ready]);
});

test("a heading with an id is one task, whose boxes stay in its text", async () => {
  const text = "## Phase 1\n\n### T001: Table ✅\n\n### T002: Form\n\n- [x] Fields\n- [ ] Errors\n";
  const { tree, texts } = await imported({ "specs/001-loans/tasks.md": text });
  expect(tree.slice(2)).toEqual(["    T001: Table ✅: done", "    T002: Form: todo"]);
  expect(texts["T002: Form"]).toContain("- [ ] Errors");
});

test("the constitution's principles bind the project, and a template that was not filled in gives no work", async () => {
  const blanks = "- [ ] T002 Create [Entity] model\n".repeat(5);
  const { rules, tree, remarks } = await imported({
    ".specify/memory/constitution.md":
      "# Rules\n## Principles\n### I. Offline\nNo network.\n### [PRINCIPLE_2_NAME]\n[PRINCIPLE_2_DESCRIPTION]\n## Governance\nBy vote.\n",
    "specs/002-fines/tasks.md": `# Tasks: [FEATURE NAME]\n- [ ] T001 Project structure\n${blanks}`,
  });
  expect([rules, tree]).toEqual([["CON active I. Offline @ "], []]);
  expect(remarks).toContain("Skipped a template that was not filled in | specs/002-fines/tasks.md");
});

test("a second import adds the new task, whatever was renumbered or reworded", async () => {
  const tasks = (...lines: string[]) => ({
    "specs/001-loans/spec.md": SPEC,
    "specs/001-loans/tasks.md": lines.map((line, at) => `- [ ] T00${at + 1} ${line}\n`).join(""),
  });
  const first = await imported(tasks("Loan table", "Loan form (FR-001)"));
  const { tree, rules } = await first.again(
    tasks("Loan table with dates", "Limit check (FR-001)", "Loan form (FR-001)"),
  );
  expect(tree.slice(1)).toEqual([
    "  T001 Loan table: todo",
    "  T002 Limit check (FR-001): todo",
    "  T002 Loan form (FR-001): todo",
  ]);
  expect(rules[0]).toMatch(/@ T002 Loan form \(FR-001\), T002 Limit check \(FR-001\)$/);
});

test.each([
  ["Can start after User Story 1 - shares its form", ["T005"]],
  ["Can start after Foundational - May integrate with US1", ["T005", "T006"]],
  ["Depends on Setup, can run in parallel with US1", ["T005", "T006"]],
])("a user story of which it is said %j", async (said, expected) => {
  const text = ticked(/T00[234]/)["specs/001-loans/tasks.md"].replace(
    "T004 blocks T005",
    `**User Story 2 (P2)**: ${said}`,
  );
  expect((await imported({ "specs/001-loans/tasks.md": text })).ready.map((title) => title.slice(0, 4))).toEqual(
    expected,
  );
});

test.each([
  "- **FR-DASH-005a**: Five",
  "UX-DR3: Five",
  "1. [R01] Five",
  "#### FR-1 — Five",
  "| Id | Text |\n|-|-|\n| RF01 | Five |",
])("%j is a requirement", async (line) => {
  const { rules } = await imported({ "specs/001-loans/spec.md": `## Requirements\n\n- UTF-8 is used\n\n${line}\n` });
  expect(rules).toEqual([expect.stringMatching(/^FR active [\w-]+: Five @/)]);
});

test("translated user stories are known by their tasks' labels", async () => {
  const { ready } = await imported({
    "specs/001-loans/tasks.md": `# Tareas
## Fase 1: Historia 1 (Prioridad: P2)
- [ ] T001 [US1] Lista
## Fase 2: Historia 2 (Prioridad: P1)
- [ ] T002 [US2] Formulario
## Fase 3: Historia 3 (Prioridad: P3)
- [ ] T003 [US3] Aviso
## Dependencies
- US3 relies on the list from US1`,
  });
  expect(ready).toEqual(["T002 [US2] Formulario", "T001 [US1] Lista"]);
});

const tasks = (text: string) => imported({ "specs/001-loans/tasks.md": text });

test("plain lines that begin with ids are tasks, each with the lines below it", async () => {
  const { tree, texts } = await tasks(`# Tasks for Loans
## Desk
Work for the desk:
T001 ✅ Loan table
T002 Loan form
- Three fields
## Screens
TUI1 Loan list
TUI2 Search

This follows from what was said about
T009 last week.
# The end`);
  expect(tree).toEqual([
    "Loans: in-progress",
    "  Desk: in-progress",
    "    T001 ✅ Loan table: done",
    "    T002 Loan form: todo",
    "  Screens: todo",
    "    TUI1 Loan list: todo",
    "    TUI2 Search: todo",
  ]);
  expect(texts["T002 Loan form"]).toContain("Three fields");
});

test("a box may follow the id", async () => {
  const { tree, remarks } = await tasks("# Loans\n- **T001**: [X] [P] Table\n- T002 [ ] Form\n\nTC-1 tries the form.");
  expect(tree.slice(1)).toEqual(["  T001: Table: done", "  T002 Form: todo"]);
  expect(remarks).toEqual([]);
});

test.each([
  ["T001 blocks T002, T003", ["T001 Table", "T004 Search"]],
  ["Table (T001) before the screens (T002-T004)", ["T001 Table"]],
  ["T001 blocks T002; T003 blocks T004", ["T001 Table", "T003 List"]],
  ["T003 and T004 depend on T002", ["T001 Table", "T002 Form"]],
  ["T001 does not block T002", ["T001 Table", "T002 Form", "T003 List", "T004 Search"]],
])("%j orders parallel tasks", async (sentence, ready) => {
  const list = ["Table", "Form", "List", "Search"].map((name, at) => `- [ ] T00${at + 1} [P] ${name}\n`).join("");
  expect((await tasks(`# Loans\n${list}## Dependencies\n- ${sentence}`)).ready).toEqual(ready);
});

test.each(["Phase 1 (US1) blocks Phase 2 (Fines).", "User Story 2 is dependent on User Story 1."])(
  "%j orders user stories",
  async (sentence) => {
    const { ready } = await tasks(`# Loans
## Dependencies
- ${sentence}
## Phase 1: User Story 1 (P1)
- [ ] T001 Form
## Phase 2: User Story 2 (P1)
- [ ] T002 Fines`);
    expect(ready).toEqual(["T001 Form"]);
  },
);

test("a heading that says something by itself is kept", async () => {
  const { texts } = await tasks("# Loans\n## Status: waits for the board\n## Desk\n- [ ] T001 Form");
  expect(texts["Loans: Tasks"]).toContain("waits for the board");
});

test("a heading such as Task 2 is one task, unless it has steps", async () => {
  const { tree } = await tasks(`# Loans
## Task 1: Table
**Status**: 🟢 COMPLETE | **Size**: S
## Task 2: Form
**Acceptance Criteria**:
- [ ] Has three fields
## Task 3: List
- [x] Query
- [ ] Page
## Task 1: Fines`);
  expect(tree.slice(1)).toEqual([
    "  Task 1: Table: done",
    "  Task 2: Form: todo",
    "  Task 3: List: in-progress",
    "    Query: done",
    "    Page: todo",
    "  Task 1: Fines: todo",
  ]);
});

test("of two plain lines with one id, the one with a box counts", async () => {
  const { tree } = await tasks("# Loans\n[X] T001 Table\nT002 Form\n[X] T002 Form\n[ ] T003 List");
  expect(tree.slice(1)).toEqual(["  T001 Table: done", "  T002 Form: done", "  T003 List: todo"]);
});

test.each([
  ["~~Loans last a week~~ **REMOVED** by the board", "retired"],
  ["(Removed) Loans last a week", "retired"],
  ["~~Two~~ three weeks is the limit", "active"],
  ["Removed books are hidden", "active"],
])("the requirement %j is %s", async (words, status) => {
  const { rules } = await imported({ "specs/001-loans/spec.md": `## Requirements\n- **FR-001**: ${words}` });
  expect(rules).toEqual([expect.stringContaining(`FR ${status} FR-001`)]);
});

test.each([
  ["[DONE] T001 Table", "T001 Table: done"],
  ["[SKIP] T001 Table", "T001 Table: cancelled"],
  ["[In progress] T001 Table", "T001 Table: in-progress"],
  ["[DONE but slow] T001 Table", "T001 Table [DONE but slow]: done"],
  ["[s] T001 Table", "T001 Table [s]: draft"],
  ["[ ] T001 [P] [US1] [DEFERRED] Table", "T001 [US1] [DEFERRED] Table: draft"],
  ["[ ] T001 Table (deferred to spring)", "T001 Table (deferred to spring): draft"],
  ["[ ] T001 Table **(skipped: we have one)**", "T001 Table (skipped: we have one): cancelled"],
  ["[x] T001 Table [DEFERRED]", "T001 Table [DEFERRED]: done"],
  ["[ ] T001 Table (skip empty rows)", "T001 Table (skip empty rows): todo"],
  ["[ ] T001 Table (deferred loading)", "T001 Table (deferred loading): todo"],
  ["[ ] T001 Show [Cancelled] loans", "T001 Show [Cancelled] loans: todo"],
])("the line %j is the task %j", async (line, task) => {
  const { tree } = await imported({ "specs/001-loans/tasks.md": `- ${line}\n- [ ] T002 Form\n` });
  expect(tree.slice(1)).toEqual([`  ${task}`, "  T002 Form: todo"]);
});

test("a deferred task is reported, holds back its parts, and holds up nothing", async () => {
  const { ready, remarks } = await imported({
    "specs/001-loans/tasks.md": "- [ ] 1. [DEFERRED] Chart\n- [ ] 1.1 Axes\n- [ ] 2. Form\n",
  });
  expect(ready).toEqual(["2. Form"]);
  expect(remarks).toContain("By its mark or label it was read as draft | 1. [DEFERRED] Chart");
});

test("a dependency on work further down counts over the order of the file", async () => {
  const { ready, remarks } = await imported({
    "specs/001-loans/tasks.md": `## Screens
- [ ] T001 Form
  - Depends on: T003
## Reports
- [ ] T002 Chart (depends on T001)
## Data
- [ ] T003 Table
## Polish
- [ ] T004 Colours`,
  });
  expect([ready, remarks]).toEqual([["T003 Table"], []]);
});

test.each([
  ["**LOAN-01** [P] Table", "**LOAN-02** [P] Form\n  - *Dependencies*: LOAN-01 (schema)", ["LOAN-01 Table"]],
  ["T001 [P] Table\n  - Dependencies: None | Blocks: T002", "T002 [P] Form", ["T001 Table", "T002 Form"]],
  ["T001 [P] Table", "T002 [P] Form, no dependencies on T001", ["T001 Table", "T002 Form, no dependencies on T001"]],
])("of the tasks %j and %j, %j are ready", async (first, second, expected) => {
  const { ready } = await imported({ "specs/001-loans/tasks.md": `- [ ] ${first}\n- [ ] ${second}` });
  expect(ready).toEqual(expected);
});

test.each([
  ["Install react, idb (optional), vitest", false],
  ["Form with title (required) and notes (optional)", false],
  ["Add a `notes` (optional) field", false],
  ["Add caching (optional) in src/cache.ts", true],
  ["Charts, if there is time (optional)", true],
])("whether the task %j is optional: %j", async (words, isOptional) => {
  const { ready } = await imported({ "specs/001-loans/tasks.md": `- [ ] T001 ${words}\n- [ ] T002 Form` });
  expect(ready.includes("T002 Form")).toBe(isOptional);
});
