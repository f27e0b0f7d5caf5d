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
