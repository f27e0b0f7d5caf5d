import { expect, test } from "vitest";
import { sessionOver } from "../../support/memory-session";
import { MemoryStorage } from "../../support/memory-storage";

const bead = (title, more = {}) => JSON.stringify({ id: title, title, status: "open", issue_type: "task", ...more });
const CARDS = `## In progress

## Todo

### Loan form

  - due: 2026-01-02
  - defaultExpanded: false

## Ideas

### Fines

  - steps:
      - [ ] Rates
`;

test.each([
  ["shipped work", "PLAN.md", "## Shipped so far\n- **Catalogue:** search\n## Current focus\n- **Loan form:** dates"],
  ["built work", "PLAN.md", "## What we've built\n- Catalogue\n## Not planned\n- Fax\n## Next\n- Loan form"],
  ["work in review", "PLAN.md", "## Ready for review\n- [ ] Fines\n## Parked\n- [ ] Fax\n## Todo\n- [ ] Loan form"],
  ["a card's settings, or an empty column", "PLAN.md", CARDS],
  ["nothing, if a ticked item has an open one", "PLAN.md", "## Work\n- [x] Loans\n  - [ ] Loan form"],
  ["a commented box", "PLAN.md", "# Library\n\n%%\n- [ ] Fax\n\n## Old\n%%\n\n- [ ] Loan form"],
  ["boxes in other comments", "PLAN.md", "- [x] A <!--\n- [ ] Fax\n-->\n- %% [ ] Telex %%\n- [ ] Loan form %% soon %%"],
  [
    "deferred or pinned issues",
    "issues.jsonl",
    [
      bead("Banner", { priority: 0, defer_until: "2999-01-01T00:00:00Z" }),
      bead("Handbook", { priority: 0, pinned: true }),
      bead("Loan form", { defer_until: "2020-01-01T00:00:00Z" }),
    ].join("\n"),
  ],
  [
    "a later version, or a lower priority",
    "jira.csv",
    "Summary,Key,Status,Priority,Fix versions\nTheme,L-1,Open,P1-Now,2.0\nLabels,L-2,Open,P3-Medium,1.0\nLoan form,L-3,Open,P2-High,1.0",
  ],
])("the next task is not %s", async (_, path, text) => {
  const { call } = sessionOver(new MemoryStorage());
  await call("import_plan", { files: [{ path, text }], pid: "Library" });
  expect(await call("get_next_task")).toMatch(/^(?:Next: |# )Loan form \(/);
});

test.each([
  ["_bmad-output/sprint-status.yaml", "development_status:\n  1-1-loan-form: in-progress\n  1-2-list: backlog"],
  [".kiro/specs/loans/tasks.md", "- [-] 1. Loan form\n- [ ] 2. List"],
  ["issues.jsonl", bead("Loan form", { status: "in_progress" })],
])("if only work in progress is left in %s, the reply says how to go on with it", async (path, text) => {
  const { call } = sessionOver(new MemoryStorage());
  const report = await call("import_plan", { files: [{ path, text }], pid: "Library" });
  expect(report).toMatch(/start_task with take_over \(1\):\n.*Loan form/);
  const advice = /Loan form \S+ was begun.*start_task\(node: "(.+)", take_over: true\)/;
  const node = advice.exec(await call("get_next_task"))?.[1];
  expect(await call("start_task", { node, take_over: true })).toMatch(/^Started: .*Loan form/);
});

test("no agent is told to take over work that names who is on it", async () => {
  const { call } = sessionOver(new MemoryStorage());
  const text = bead("Loan form", { status: "in_progress", assignee: "Ann" });
  await call("import_plan", { files: [{ path: "issues.jsonl", text }], pid: "Library" });
  expect(await call("get_next_task")).toMatch(/in progress by Ann$/);
});
