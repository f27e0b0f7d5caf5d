import { expect, test } from "vitest";
import { imported } from "./imported-specs";

const ROADMAP = `# Roadmap: Library
## Phases
- [x] **Phase 1: Catalogue** - Books
- [ ] **Phase 2: Loans** - Lending
- [ ] **Phase 3: Fines** - Paying
## Phase Details
### Phase 1: Catalogue
- [ ] 01-01-PLAN.md — Book table
### Phase 2: Loans
**Depends on**: Phase 1
**Requirements**: LOAN-01
Plans:
- [ ] 02-01-PLAN.md — Loan table
- [ ] 02-02-PLAN.md — Loan form
### Phase 3: Fines
**Depends on**: Phases 1-2
- [ ] 03-01: TBD
`;

test("phases and plans are there once, and what a summary or a ticked phase finished is not offered", async () => {
  const { tree, ready, rules, texts } = await imported({
    ".planning/ROADMAP.md": ROADMAP,
    ".planning/REQUIREMENTS.md":
      "## v1 Requirements\n- [ ] **LOAN-01**: Five books\n- [ ] **FINE-01**: A daily fine\n## v2 Requirements\n- **APP-01**: An app\n## Traceability\n| Id | Phase |\n|---|---|\n| FINE-01 | Phase 3 |\n",
    ".planning/phases/02-loans/02-01-PLAN.md": "---\nwave: 1\n---\nMake the table.\n",
    ".planning/phases/02-loans/02-01-SUMMARY.md": "Made.\n",
    ".planning/phases/02-loans/02-02-PLAN.md": "---\nwave: 2\n---\nMake the form.\n",
    ".planning/phases/02-loans/02-03-PLAN.md": "---\nwave: 2\n---\n<objective>\nLoan list\n</objective>\n",
  });
  expect(tree).toEqual([
    "Phase 1: Catalogue: done",
    "  01-01: Book table: done",
    "Phase 2: Loans: in-progress",
    "  02-01: Loan table: done",
    "  02-02: Loan form: todo",
    "  02-03: Loan list: todo",
    "Phase 3: Fines: todo",
  ]);
  expect(ready).toEqual(["02-02: Loan form", "02-03: Loan list"]);
  expect(rules).toEqual([
    "FR active FINE-01: A daily fine @ Phase 3: Fines",
    "FR active LOAN-01: Five books @ Phase 2: Loans",
    "FR proposed APP-01: An app @ ",
  ]);
  expect(texts["02-02: Loan form"]).toContain("Make the form.");
});

test("a milestone that numbers its phases from 1 again is not taken for the shipped one", async () => {
  const roadmap = `<details>
<summary>v1.0</summary>

- [x] Phase 1: Catalogue (2/2 plans)

</details>

### Phase 1: Loans

## Progress

| Phase | Status |
|---|---|
| 1. Catalogue | Complete |
| 2. Fines | Not started |
`;
  const { tree, ready } = await imported({ ".planning/ROADMAP.md": roadmap });
  expect(tree.toSorted()).toEqual([
    "Phase 1: Catalogue (2/2 plans): done",
    "Phase 1: Loans: todo",
    "Phase 2: Fines: todo",
  ]);
  expect(ready).toEqual(["Phase 1: Loans"]);
});

test.each([
  ["All phases (it documents them)", []],
  ["Phase 1 through Phase 3", []],
  ["The loans", []],
  ["Phase 1", ["Phase 4: Manual"]],
  ["Nothing", ["Phase 4: Manual"]],
])("a phase that depends on %s", async (stated, more) => {
  const { ready } = await imported({
    ".planning/ROADMAP.md": `- [x] Phase 1: Catalogue\n- [ ] Phase 2: Loans\n- [x] Phase 3: Fines\n\n### Phase 4: Manual\n**Depends on**: ${stated}`,
  });
  expect(ready).toEqual(["Phase 2: Loans", ...more]);
});

test("a plan that the roadmap only numbers is named by its objective", async () => {
  const { ready } = await imported({
    ".planning/ROADMAP.md": "### Phase 1: Loans\n- [ ] 01-01-PLAN.md",
    ".planning/phases/01-loans/01-01-PLAN.md": "<objective>\nLoan table\n</objective>",
  });
  expect(ready).toEqual(["01-01: Loan table"]);
});

test("a tick in the roadmap's title ships no phase", async () => {
  expect((await imported({ ".planning/ROADMAP.md": "# Roadmap: ✅ Lists\n### Phase 1: Loans" })).ready).toEqual([
    "Phase 1: Loans",
  ]);
});

test("a milestone's number is no phase, and requirements need no ids", async () => {
  const { ready, rules } = await imported({
    ".planning/ROADMAP.md":
      "## Phase 1: Loans ✅\n## Phase 2: Fines\n## Phase 3: Events\n**Depends on**: Milestone 1\n## Phase 4: Shop",
    ".planning/REQUIREMENTS.md": "## Functional Requirements\n### 1. Lending\n- Three weeks\n- Five books",
  });
  expect(ready).toEqual(["Phase 2: Fines"]);
  expect(rules).toEqual(["FR active 1. Lending @ "]);
});
