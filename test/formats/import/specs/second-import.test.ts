import { expect, test } from "vitest";
import { imported } from "./imported-specs";

const record = (status: string) => ({
  "docs/adr/0001-storage.md": `# Storage\n\nStatus: ${status}\n\n## Decision\n\nWe use files.\n`,
});
const spec = (...requirements: string[]) => ({
  "specs/001-loans/spec.md": `# Loans\n## Requirements\n${requirements.map((each) => `- ${each}\n`).join("")}`,
});
const tasks = (...lines: string[]) => ({
  "specs/001-loans/tasks.md": lines.map((line) => `- [ ] ${line}\n`).join(""),
});
const calls = ({ remarks }: { remarks: string[] }) => remarks.filter((remark) => remark.includes("update_"));
const saying = (...patterns: RegExp[]) => patterns.map((pattern) => expect.stringMatching(pattern));

test("a decision that was deprecated is reported until the call that is named is made", async () => {
  const first = await imported(record("Accepted"));
  expect((await first.again(record("Accepted"))).remarks).toEqual([]);
  expect((await first.again(record("Deprecated"))).remarks[0]).toMatch(
    /^Is retired in the source, and stays active here.*update_requirement with status retired \| .*Storage/,
  );
  await first.call("update_requirement", { requirement: "Storage", status: "retired" });
  expect((await first.again(record("Deprecated"))).remarks).toEqual([]);
});

test("new wording, and what the source no longer has, are reported", async () => {
  const files = { ...spec("FR-001: Five books", "FR-002: Two weeks"), ...tasks("T001 Table", "T002 Form") };
  const first = await imported(files);
  expect(calls(await first.again(files))).toEqual([]);
  expect(calls(await first.again({ ...spec("FR-001: Ten books"), ...tasks("T001 Table") })).sort()).toEqual(
    saying(
      /wording differs.*Five books.* → FR-001: Ten books/,
      /status cancelled.*T002 Form/,
      /status retired.*FR-002/,
    ),
  );
});

test("a draft feature that has tasks by now is reported", async () => {
  const first = await imported(spec("FR-001: Five books"));
  const second = await first.again({ ...spec("FR-001: Five books"), ...tasks("T001 Table") });
  expect(calls(second)).toEqual(saying(/stays draft here.*status todo/));
});

test("an inserted task takes its place, and the task after it waits for it", async () => {
  const first = await imported(tasks("T001 Table", "T002 Form"));
  const { tree, ready } = await first.again(tasks("T000 Backup", "T001 Table", "T003 Index", "T002 Form"));
  expect(tree.slice(1).map((line) => line.slice(2, 6))).toEqual(["T000", "T001", "T003", "T002"]);
  expect(ready).toEqual(["T000 Backup"]);
});

test("a file that was written for a known plan becomes a document, once", async () => {
  const roadmap = { ".planning/ROADMAP.md": "### Phase 1: Loans\n- [ ] 01-01: Table\n" };
  const files = { ...roadmap, ".planning/phases/01-loans/01-01-PLAN.md": "Keep the due date.\n" };
  const second = await (await imported(roadmap)).again(files);
  expect(second.texts["01-01: Table: Details"]).toContain("Keep the due date.");
  const third = await second.again(files);
  expect([third.report.created, calls(third)]).toEqual([{}, []]);
});

test("the requirements of a change that was archived move to their capability", async () => {
  const [term, limit] = ["### Requirement: Term\nTwo weeks.\n", "### Requirement: Limit\nFive books.\n"];
  const files = (folder: string, current: string) => ({
    "openspec/specs/loans/spec.md": `## Requirements\n${current}`,
    [`openspec/changes/${folder}/tasks.md`]: "- [x] 1.1 Form\n",
    [`openspec/changes/${folder}/specs/loans/spec.md`]: `## ADDED Requirements\n${limit}`,
  });
  const archived = files("archive/2026-01-02-cap", term + limit);
  const second = await (await imported(files("cap", term))).again(archived);
  expect(second.rules).toEqual(["FR active Limit @ Cap, Loans", "FR active Term @ Loans, Cap"]);
  expect(calls(second)).toEqual([]);
  expect((await second.again(archived)).texts).toEqual(second.texts);
});
