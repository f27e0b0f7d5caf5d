import { expect, test } from "vitest";
import { imported } from "./imported-specs";

const withTasks = (text: string) => imported({ ".kiro/specs/loans/tasks.md": text });

test("a dash is work in progress, and numbers nest tasks that are side by side", async () => {
  const { tree, ready } = await withTasks("- [-] 1. Form\n\n\n- [x] 1.1 Fields\n- [ ] 1.2 Picker\n- [-] 2. List\n");
  expect(tree.slice(1)).toEqual([
    "  1. Form: in-progress",
    "    1.1 Fields: done",
    "    1.2 Picker: todo",
    "  2. List: in-progress",
  ]);
  expect(ready).toEqual(["1.2 Picker"]);
});

test.each(["*", "\\*"])("nothing waits for work marked %s, which comes last", async (star) => {
  const { ready } = await withTasks(`- [x] 1. Form\n  - [x] 1.1 Fields\n  - [ ]${star} 1.2 Tests\n- [ ] 2. List\n`);
  expect(ready).toEqual(["2. List", "1.2 Tests"]);
});

test("a task whose only parts are optional is still offered itself", async () => {
  expect((await withTasks("- [ ] 1. Form\n  - [ ]* 1.1 Tests\n- [ ] 2. List\n")).ready).toEqual(["1. Form"]);
});

test("the tasks of a wave are ready together", async () => {
  const graph = JSON.stringify({ waves: [{ tasks: ["1.1", "2.1"] }, { tasks: ["1.2", "2.2"] }] });
  const tasks =
    "- [ ] 1. Form\n  - [ ] 1.1 A\n  - [ ] 1.2 B\n- [ ] 2. List\n  - [ ] 2.1 C\n  - [ ] 2.2 D\n- [ ] 3. Checkpoint\n";
  const { ready } = await withTasks(`${tasks}\n## Task Dependency Graph\n\n\`\`\`json\n${graph}\n\`\`\`\n`);
  expect(ready).toEqual(["1.1 A", "2.1 C"]);
});

test("requirements go on the tasks that name their criteria, and steering on the project or its files", async () => {
  const { rules, texts } = await imported({
    ".kiro/specs/loans/requirements.md":
      "## Requirements\n### Requirement 1\n**User Story:** As a member, I want to borrow, so that I can read.\n#### Acceptance Criteria\n1. WHEN lent THEN it SHALL be due\n### Requirement 2: Renewal\nOnce.\n",
    ".kiro/specs/loans/tasks.md": "- [ ] 1. Form\n  - _Requirements: 1.1_\n- [ ] 2. List\n",
    ".kiro/steering/product.md": "# Product\nA library.\n",
    ".kiro/steering/ui.md": "---\ninclusion: fileMatch\nfileMatchPattern: '*.tsx'\n---\n# Forms\nLabel each field.\n",
  });
  expect(rules).toEqual([
    "CON active Forms @ ",
    "FR active Requirement 1: to borrow @ 1. Form",
    "FR active Requirement 2: Renewal @ Loans",
  ]);
  expect(texts["Requirement 1: to borrow"]).toContain("it SHALL be due");
  expect(texts.Forms).toContain("**/*.tsx");
  expect(texts.Product).toContain("type: doc");
});

test("a box with no space after it is a task, and work that is put off is not offered", async () => {
  const { tree, ready } = await withTasks(
    "- [x] 1. Form\n- [ ]2. The [Name] field\n\n## Future enhancements\n\n- [ ] App\n",
  );
  expect(tree.slice(2)).toEqual(["  2. The [Name] field: todo", "  Future enhancements: draft", "    App: todo"]);
  expect(ready).toEqual(["2. The [Name] field"]);
});

test("tasks whose only parts are parallel don't wait for each other", async () => {
  const tasks = ["1. Storage", "1.1 (P) Table", "2. Settings", "2.1 (P) Form", "3. Timer", "3.1 Clock"];
  const { ready } = await imported({ ".kiro/specs/loans/tasks.md": tasks.map((task) => `- [ ] ${task}\n`).join("") });
  expect(ready).toEqual(["1.1 Table", "2.1 Form"]);
});

test("a started feature is offered before one that is not begun", async () => {
  const { ready } = await imported({
    ".kiro/specs/fines/tasks.md": "- [ ] 1. Calculator\n",
    ".kiro/specs/loans/tasks.md": "- [x] 1. Table\n- [ ] 2. Form\n",
  });
  expect(ready).toEqual(["2. Form", "1. Calculator"]);
});

test("a star after a task's number makes it optional, and a translated Tasks heading is no node", async () => {
  const { tree, ready } = await imported({
    ".kiro/specs/loans/tasks.md": "# 计划\n\n## 任务\n\n- [ ] 1.1* Loan chart\n- [ ] 1.2 Loan form",
  });
  expect(tree).toEqual(["Loans: todo", "  1.1* Loan chart: todo", "  1.2 Loan form: todo"]);
  expect(ready[0]).toBe("1.2 Loan form");
});

test("with no Requirement 1, a section with criteria is a requirement", async () => {
  const { rules } = await imported({
    ".kiro/specs/loans/requirements.md": `# Loans
## Glossary
- **Desk**: where loans are made.
## T1. Lending
1. THE desk SHALL lend for three weeks.
## Later on
### Renewal
#### Acceptance Criteria
1. WHEN nobody waits THE desk SHALL renew.`,
    ".kiro/specs/loans/tasks.md": "- [ ] 1. Loan form _T1.1_",
  });
  expect(rules).toEqual(["FR active Renewal @ Loans", "FR active T1. Lending @ 1. Loan form _T1.1_"]);
});

test("an open box that is in no list is reported", async () => {
  const { remarks } = await imported({ ".kiro/specs/loans/tasks.md": "- [x] 1. Loan table\n\n[ ] 2. Loan form" });
  expect(remarks).toEqual(["A box that is not in a list stays text | 2. Loan form"]);
});

test("the items of a section of requirements need no ids", async () => {
  const { rules, texts } = await imported({
    ".kiro/specs/loans/requirements.md": `# Loans
## Functional Requirements
1. **Lending**
   - For three weeks
## Non-Functional Requirements
### Speed
- A search takes a second
## Out of Scope
- Fines`,
  });
  expect(rules).toEqual(["FR active Lending @ Loans", "NFR active A search takes a second @ Loans"]);
  expect(texts["Lending"]).toContain("For three weeks");
});

test.each(["_Requirements: [2.1, 2.2]_", "_Requirements: R2.1_", "(Req 2.1)"])(
  "%j names a requirement",
  async (line) => {
    const { rules } = await imported({
      ".kiro/specs/loans/requirements.md": "### Requirement 2: Lending\nThree weeks.",
      ".kiro/specs/loans/tasks.md": `- [ ] 1. Form\n  - ${line}`,
    });
    expect(rules).toEqual(["FR active Requirement 2: Lending @ 1. Form"]);
  },
);

test("a ticked task whose steps were never ticked is done", async () => {
  const { ready, texts, remarks } = await imported({
    ".kiro/specs/loans/tasks.md": "- [x] 1. Table\n  - [ ] Columns\n- [x] 2. Form\n  - [x] Fields\n  - [ ] Errors",
  });
  expect(ready).toEqual(["Errors"]);
  expect(texts["1. Table"]).toContain("- [ ] Columns");
  expect(remarks).toContain("Is ticked and none of its steps are, so they stay boxes in its text | 1. Table");
});

test("the parts of an optional task come after the required work", async () => {
  const { ready } = await imported({
    ".kiro/specs/loans/tasks.md": "- [ ] 1. (Optional) Pictures\n  - [ ] 1.1 Covers\n- [ ] 2. Form",
  });
  expect(ready).toEqual(["2. Form", "1.1 Covers"]);
});

test.each(["Persyaratan", "Vaatimus"])("a requirement may be called %s", async (word) => {
  const { rules } = await imported({
    ".kiro/specs/loans/requirements.md": `### ${word} 1: Lend\n**User Story:** A.\n### ${word} 2\n**User Story:** Renew\n`,
    ".kiro/specs/loans/tasks.md": "- [ ] 1. Form\n  - _Yêu cầu: 2.1_\n",
  });
  expect(rules).toEqual([`FR active ${word} 1: Lend @ Loans`, `FR active ${word} 2: Renew @ 1. Form`]);
});

test("translated headings tell the kind of a requirement, and which heading is a task", async () => {
  const { rules, tree } = await imported({
    ".kiro/specs/loans/requirements.md":
      "## Requisitos funcionales\n- Prestar\n## Exigences non fonctionnelles\n### Exigence 2 : Vitesse\nVite.\n" +
      "## 非功能需求\n| A | B |\n| --- | --- |\n| Speed | One second |\n",
    ".kiro/specs/loans/tasks.md": "### Tarea 1.1: Tabla ✅\nTexto.\n### Tarea 1.2: Lista\nTexto.\n",
  });
  expect(rules).toEqual([
    "FR active Prestar @ Loans",
    "NFR active Exigence 2 : Vitesse @ Loans",
    "NFR active Speed: One second @ Loans",
  ]);
  expect(tree.slice(1)).toEqual(["  Tarea 1.1: Tabla ✅: done", "  Tarea 1.2: Lista: todo"]);
});

test.each([
  "- \n[ ] 2. Loan form",
  "-\n[ ] 2. Loan form",
  "\n-\n [ ] 2. Loan form",
  "- [\n ] 2. Loan form",
  "- [ ] 2\n. Loan form",
  "- [ ] 2.\n    Loan form",
  "- [ ] 2. Lo\nan form",
  "- [ ] 2. Loan form",
])("a task is found where Kiro added it as %j", async (added) => {
  const { tree, texts, remarks } = await withTasks(
    `- [x] 1. Table\n  - _Requirements: 1.1_${added}\n  - With a date\n`,
  );
  expect(tree.slice(1)).toEqual(["  1. Table: done", "  2. Loan form: todo"]);
  expect(texts["2. Loan form"]).toContain("With a date");
  expect(remarks).toEqual([expect.stringMatching(/^Mended a line break/)]);
});

test("a requirement is found where Kiro added it to the line above", async () => {
  const { rules } = await imported({
    ".kiro/specs/loans/requirements.md": "### Requirement 1: Lend\n1. It SHALL lend##\n# Requirement 2: Renew\nOnce.",
  });
  expect(rules).toEqual(["FR active Requirement 1: Lend @ Loans", "FR active Requirement 2: Renew @ Loans"]);
});

test("an optional part that was left out doesn't reopen its ticked task", async () => {
  const { tree } = await withTasks("- [x] 1. Form\n  - [x] 1.1 Fields\n  - [ ]* 1.2 Tests\n");
  expect(tree.slice(1)).toEqual(["  1. Form: done", "    1.1 Fields: done", "  1.2 Tests: todo"]);
});

test.each([
  ["R1: Lend", "1.1, NFR-2"],
  ["R1: Lend", "R1.1"],
  ["REQ-001: Lend", "1"],
  ["Requirement R1: Lend", "1.1"],
  ["Requirement R1: Lend", "R1.1"],
])("the heading %j binds the task that refers to %j", async (heading, reference) => {
  const other = heading.replace("1: Lend", "2: Renew");
  const { rules } = await imported({
    ".kiro/specs/loans/requirements.md": `### ${heading}\n1. It SHALL lend\n### ${other}\n1. It SHALL renew`,
    ".kiro/specs/loans/tasks.md": `- [ ] 1. Form\n  - _Requirements: ${reference}_\n- [ ] 2. List`,
  });
  expect(rules).toEqual([`FR active ${heading} @ 1. Form`, `FR active ${other} @ Loans`]);
});

test("a bare number means Requirement 1 where there is also an R1", async () => {
  const { rules } = await imported({
    ".kiro/specs/loans/requirements.md": "### Requirement 1: Lend\nSoon.\n### R1: Audit\nYearly.",
    ".kiro/specs/loans/tasks.md": "- [ ] 1. Form\n  - _Requirements: 1.1_",
  });
  expect(rules).toEqual(["FR active R1: Audit @ Loans", "FR active Requirement 1: Lend @ 1. Form"]);
});
