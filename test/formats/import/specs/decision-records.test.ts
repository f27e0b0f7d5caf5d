import { expect, test } from "vitest";
import { imported } from "./imported-specs";

const nygard = (title: string, status: string) => `# ${title}\n\n## Status\n\n${status}\n\n## Decision\n\nSo be it.\n`;

test("records keep their status, in either form", async () => {
  const { rules, remarks, texts } = await imported({
    "docs/adr/0001-a.md": nygard("A", "Accepted"),
    "docs/adr/0002-b.md": "---\nstatus: rejected\n---\n# B\n## Decision Outcome\nNo.\n",
    "docs/adr/0003-c.md": "# C\n\n* **Status:** Proposed\n\n## Decision Outcome\nMaybe.\n",
    "docs/adr/0004-d.md": nygard("D", "Parked"),
    "docs/adr/0005-template-engine.md": nygard("E", "2025-01-02 Accepted\n\n2026-01-02 Deprecated"),
    "docs/adr/0006-f.md": "# F\n\n**Date:** 2026-01-02 | **Status:** Rejected\n",
    "docs/adr/0000-template.md": nygard("Title", "Accepted"),
  });
  expect(rules).toEqual([
    "SAR active A @ ",
    "SAR proposed C @ ",
    "SAR proposed D @ ",
    "SAR retired B @ ",
    "SAR retired E @ ",
    "SAR retired F @ ",
  ]);
  expect(texts.A).toMatch(/So be it\.\s+## Status\s+Accepted/);
  expect(remarks).toContain('A decision with the status "Parked" is proposed | docs/adr/0004-d.md');
});

test.each([
  ["Superseded by [2. Postgres](0002-postgres.md)", "Accepted", false],
  ["Accepted\n\nSuperseded by ADR-0002", "Accepted", false],
  ["Accepted", "Accepted (supersedes ADR-0001)", false],
  ["Accepted", "Accepted, supersedes ADR-0001 in part", true],
  ["Accepted", "Proposed\n\nSupersedes [1. SQLite](0001-sqlite.md)", true],
])("after %j and %j, the older record binds: %s", async (older, newer, binds) => {
  const { call, problems } = await imported({
    "docs/adr/0001-sqlite.md": nygard("SQLite", older).replace("So be it.", "One file."),
    "docs/adr/0002-postgres.md": nygard("Postgres", newer),
    "PLAN.md": "- [ ] Loan form\n",
  });
  expect(problems).toEqual([]);
  expect((await call("start_task", { node: "Loan form" })).includes("One file.")).toBe(binds);
});

test.each([
  [
    "a history below the template's legend",
    "## 状态\n\n列表：提议/通过/完成/已弃用\n\n2026-01-02 提议\n\n2026-01-09 通过",
    "active",
  ],
  ["a history that ends it", "## 状态\n\n2026-01-02 通过\n\n2026-03-01 已弃用", "retired"],
  ["a ticked box", "## Status\n\n- [ ] Draft\n- [x] Accepted\n- [ ] Superseded by 2", "active"],
  ["a notice", ":::note\n\nThis decision has been superseded by a later one.\n\n:::", "retired"],
  ["a word in Ukrainian", "- **Статус:** Прийнято", "active"],
  ["a sentence about something else", "The old scanner is deprecated.", "active"],
])("the status is read from %s", async (_, text, status) => {
  const { rules } = await imported({
    "docs/adr/0001-barcodes.md": `# Barcodes\n\n${text}\n\n## Decision\n\nCode 39.`,
    "docs/adr/0002-chips.md": "# Chips [deprecated]\n\n## Decision\n\nRFID.",
  });
  expect(rules).toEqual(expect.arrayContaining([`SAR ${status} Barcodes @ `, "SAR retired Chips [deprecated] @ "]));
});

test("an unticked box supersedes nothing", async () => {
  const { texts } = await imported({
    "docs/adr/0001-barcodes.md": "# Barcodes\n\n## Status\n\n- [x] Accepted\n- [ ] Superseded by 0002",
    "docs/adr/0002-chips.md": "# Chips\n\n## Status\n\nAccepted",
  });
  expect(texts.Chips).not.toContain("supersedes");
});
