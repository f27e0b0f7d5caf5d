import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { sourceFiles } from "../../../src/bridge/cli/source-files";
import { foundPlansLine } from "../../../src/bridge/install/found-plans";
import { importPlan } from "../../../src/operations/transfer/import-plan";
import { sessionOver } from "../../support/memory-session";
import { MemoryStorage } from "../../support/memory-storage";
import { scratchFolder, TestVault } from "../../support/vault";

const REPOSITORY = {
  "specs/001-loans/tasks.md": "- [ ] T001 Form\n",
  "specs/001-loans/plan.md": "In one form.\n",
  ".kiro/specs/loans/tasks.md": "- [ ] 1. Form\n",
  "openspec/changes/loans/tasks.md": "- [ ] 1.1 Form\n",
  "openspec/changes/loans/specs/loans/spec.md": "### Requirement: Limit\nFive.\n",
  "docs/stories/1.1.form.md": "# Story 1.1: Form\n",
  ".planning/ROADMAP.md": "- [x] Phase 1: Loans\n",
  ".planning/phases/01-loans/01-01-PLAN.md": "Form.\n",
  "docs/architecture/decisions/0001-sqlite.md": "# SQLite\n## Decision\nOne file.\n",
  ".taskmaster/tasks/tasks.json": JSON.stringify({ tasks: [{ id: 1, title: "Form" }] }),
  "TODO.md": "- [ ] Form\n",
};

function start(files: Record<string, string>) {
  const root = new TestVault(scratchFolder()).writeAll(files).path;
  const { store } = sessionOver(new MemoryStorage());
  const caller = { role: "shell", name: "owner" } as const;
  const run = (path: string) => importPlan.run({ ...sourceFiles(join(root, path)), pid: "Library" }, { store, caller });
  return { root, run };
}

test("a repository's plans all come in, and its folders and features then add nothing", async () => {
  const { root, run } = start(REPOSITORY);
  const { format, created, remarks } = await run(".");
  expect(format).toBe("adr,openspec,gsd,kiro,speckit,bmad,task-master");
  expect(created).toEqual({ node: 11, requirement: 2, document: 1 });
  expect(remarks.flatMap(({ items }) => items)).toContainEqual(expect.stringMatching(/TODO\.md$/));
  const folders = Object.keys(REPOSITORY)
    .slice(0, -2)
    .map((path) => join(path, path.includes("loans/specs") ? "../../.." : ".."));
  for (const path of [...folders, "specs", ".kiro", "openspec", "specs/001-loans/tasks.md"]) {
    const again = await run(path);
    expect([path, again.created]).toEqual([path, {}]);
  }
  expect(await foundPlansLine(root)).toContain("Kiro specs, Spec Kit specs, a BMAD plan, and a Task Master plan here");
});

test("boards at the top of a repository are found, alone or beside other plans", async () => {
  const board = (cards: string) => `---\nkanban-plugin: board\n---\n\n## To do\n\n${cards}`;
  const files = {
    ".git/HEAD": "",
    "Work.md": board("- [ ] Shelves\n"),
    "Empty.md": board(""),
    "README.md": "- Books\n",
  };
  const { root, run } = start(files);
  expect(await foundPlansLine(root)).toContain("Found an Obsidian Kanban board here");
  expect((await run(".")).created).toEqual({ node: 1 });
  expect((await run("Work.md")).created).toEqual({});
  expect((await start({ ...files, "specs/001-loans/tasks.md": "- [ ] T001 Form\n" }).run(".")).format).toBe(
    "speckit,kanban",
  );
});

test("two files with the same titles stay apart, and each is known again", async () => {
  const { run } = start({
    "loans/tasks.md": "## Checks\n- [x] Test run\n",
    "fines/tasks.md": "## Checks\n- [ ] Test run\n",
  });
  await run("loans/tasks.md");
  expect((await run("fines/tasks.md")).statuses).toEqual({ todo: 2 });
  expect((await run("fines")).created).toEqual({});
});

test.skipIf(process.platform === "win32")("links lead nowhere outside the repository", async () => {
  const outside = start({ "001-secret/tasks.md": "- [ ] T001 Secret\n" }).root;
  const { root } = start({ ".kiro/specs/loans/tasks.md": "- [ ] 1. Form\n" });
  symlinkSync(join(outside, "001-secret/tasks.md"), join(root, ".kiro/specs/loans/design.md"));
  symlinkSync(outside, join(root, ".kiro/specs/more"));
  expect(
    sourceFiles(root)
      .files.map(({ text }) => text)
      .join(""),
  ).toBe("- [ ] 1. Form\n");
  symlinkSync(outside, join(root, "specs"));
  expect(() => sourceFiles(root)).toThrow("is a symbolic link");
});
