import { describe, expect, test } from "vitest";
import { criteriaIn } from "../../../../src/notes/criteria";
import { imported } from "./imported-specs";

const FILES = ["specs/loans/tasks.md", ".kiro/specs/loans/tasks.md", "openspec/changes/loans/tasks.md"];
const tasks = (text: string) => imported({ [FILES[0]!]: `# Tasks\n${text}` });
const boxesOf = (text: string) => criteriaIn(text).map(({ mark, text }) => `[${mark}] ${text}`);

describe("a list with no boxes", () => {
  test.each(FILES)("has its bullets as tasks in %s", async (path) => {
    const { tree, ready, texts, remarks } = await imported({
      [path]: "# Tasks\n- **Input**: the spec\n## Desk\n- Table ✅\n- Form\n  - Three fields\n## Notes\n- Ask Ann",
    });
    expect(tree.slice(1)).toEqual(["  Desk: in-progress", "    Table ✅: done", "    Form: todo"]);
    expect(ready).toEqual(["Form"]);
    expect(texts["Form"]).toContain("Three fields");
    expect(texts["Loans: Tasks"]).toMatch(/the spec[^]*Ask Ann/);
    expect(remarks).toContain("Has no checkbox, and was read as todo | Form");
  });

  test.each([
    ["1. Table\n2. Form\n## Also\n- Be brief", ["Table", "Form"]],
    ["1.1 Table\n2.5 seconds at most\n1.2 Form", ["1.1 Table", "1.2 Form"]],
    ["**1. Table**\n- Columns\n\nStep 2: Form", ["1. Table", "Step 2: Form"]],
    ["## Screens to touch\n- Desk\n## Tasks\n- Table\n- Form", ["Table", "Form"]],
  ])("%j has the tasks %j", async (text, titles) => {
    expect((await tasks(text)).tree.slice(1)).toEqual(titles.map((title) => `  ${title}: todo`));
  });

  test.each(["- TBD", "## Risks\n- Rain", "- [ ] Create [Entity] model"])("%j has no tasks", async (text) => {
    expect((await tasks(text)).tree).toEqual(["Loans: draft"]);
  });
});

describe("criteria", () => {
  test.each([
    "## Definition of Done",
    "## ✅ Success criteria",
    "## 3. Verification Checklist",
    "## Definition of Done (DoD)",
    "\n**Exit criteria:**",
  ])("under %j are the feature's boxes", async (label) => {
    const { tree, texts, remarks } = await tasks(
      `- [ ] Table\n- [ ] Form\n${label}\n- [x] 100% of the tests pass\n- [ ] 3 clerks agree\n\nAsk Ann.`,
    );
    expect(tree).toEqual(["Loans: todo", "  Table: todo", "  Form: todo"]);
    expect(boxesOf(texts["Loans"])).toEqual(["[x] 100% of the tests pass", "[ ] 3 clerks agree"]);
    expect(
      Object.values(texts)
        .join()
        .match(/3 clerks|Ask Ann/g),
    ).toHaveLength(2);
    expect(remarks).toEqual(['Its criteria became "Done when" boxes | Loans']);
  });

  test("belong to the nearest phase or task, and are offered after its tasks", async () => {
    const files = {
      [FILES[0]!]: `# Tasks
## Phase 1
**Success criteria**:
- [ ] Lending works
- [ ] T001 Table
  - Definition of done:
    - [x] Has an index
## Phase 2
### Task 2: Form
#### Definition of Done
- [ ] Has three fields
## Definition of Done
- [ ] T001 is reviewed`,
    };
    const { tree, texts, call, again } = await imported(files);
    expect(tree.slice(1)).toEqual([
      "  Phase 1: todo",
      "    T001 Table: todo",
      "  Phase 2: todo",
      "    Task 2: Form: todo",
    ]);
    expect(["Phase 1", "T001 Table", "Task 2: Form", "Loans"].map((title) => boxesOf(texts[title]))).toEqual([
      ["[ ] Lending works"],
      ["[x] Has an index"],
      ["[ ] Has three fields"],
      ["[ ] T001 is reviewed"],
    ]);
    expect((await again(files)).texts).toEqual(texts);
    await call("update_node", { node: "T001 Table", status: "done" });
    expect(await call("get_next_task")).toMatch(/^Next: Phase 1 /);
  });

  test("that were never ticked don't reopen finished work", async () => {
    const { tree, remarks, problems } = await tasks("- [x] T001 Table\n## Verification checklist\n- [ ] Tests pass");
    expect([tree, problems]).toEqual([["Loans: done", "  T001 Table: done"], []]);
    expect(remarks).toEqual(['Is finished, though some of its "Done when" boxes are unticked | Loans']);
  });

  test("make a task of a heading that has nothing else", async () => {
    const { tree } = await tasks(
      "## Table\n**Acceptance criteria**\n- [x] Has an index\n## Form\n### Success criteria\n- [ ] Is short\n" +
        "## Validation\n### Definition of Done\n- [ ] Tests pass",
    );
    expect(tree.slice(1)).toEqual(["  Table: done", "  Form: todo"]);
  });

  test("of work that is put off leave it a draft", async () => {
    const { tree } = await tasks("- [ ] Table\n## Future work\n### Success criteria\n- [ ] Runs on a phone");
    expect(tree.slice(1)).toEqual(["  Table: todo", "  Future work: draft"]);
  });

  test.each([
    ["## Success criteria\n### Task 2: Form\n- [ ] Run the tests", "Run the tests"],
    ["## 2. Verification checklist\n- [ ] 2.1 Run the tests", "2.1 Run the tests"],
    ["## Definition of Done\n- [ ] T002 Run the tests", "T002 Run the tests"],
    ["## Phase 2: Verification checklist\n- [ ] Run the tests", "Run the tests"],
    ["## Checks\n- [ ] Run the tests", "Run the tests"],
  ])("%j is still work", async (text, title) => {
    expect((await tasks(`- [x] Table\n${text}`)).ready).toEqual([title]);
  });

  test("leave a list with no other boxes its tasks", async () => {
    const { tree, texts } = await tasks("- Table\n## Exit criteria\n- [ ] Tests pass\n- Soon");
    expect([tree.slice(1), boxesOf(texts["Loans"])]).toEqual([["  Table: todo"], ["[ ] Tests pass"]]);
  });

  test("among a story's tasks are the story's", async () => {
    const { tree, texts } = await imported({
      "docs/stories/1.1.md": "# Story 1.1: Form\nStatus: Approved\n## Tasks\n- [ ] Fields\n### DoD\n- [ ] Reviewed",
    });
    expect([tree.slice(2), boxesOf(texts["Story 1.1: Form"])]).toEqual([["    Fields: todo"], ["[ ] Reviewed"]]);
  });

  test.each(["Progress", "Validation Checklist"])(
    "a box under %s is about the tasks, and stays text",
    async (title) => {
      const { remarks } = await tasks(`- [ ] T001 Table\n## ${title}\n- [ ] Tasks written`);
      expect(remarks).toEqual(["A box of a checklist about the tasks stays text | Tasks written"]);
    },
  );
});
