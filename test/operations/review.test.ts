import fc from "fast-check";
import { renameSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { openSession } from "../../src/bridge/open-session";
import { logTime } from "../../src/notes/log";
import { OPERATIONS } from "../../src/operations/catalog";
import type { TaskDiff } from "../../src/operations/review/task-diff";
import { runTool } from "../../src/operations/run-tool";
import { compareLines } from "../../src/repository/diff/hunks";
import { locate } from "../../src/repository/locate-vault";
import { makeRepository, type TestRepository } from "../support/repository";
import { note, shop, TestVault } from "../support/vault";

const numbered = (edits: Record<number, string> = {}) =>
  Array.from({ length: 30 }, (_, at) => `${edits[at + 1] ?? `line ${at + 1}`}\n`).join("");

function callerIn(repository: TestRepository, role: "agent" | "person") {
  const session = openSession(locate(join(repository.path, "plan"), repository.path), { role });
  return async (name: string, input = {}) => {
    const operation = OPERATIONS.find((each) => each.name === name)!;
    const reply = await runTool(operation, { node: "Cart", ...input }, session);
    if (reply.isError) throw new Error(reply.text);
    return reply;
  };
}

function cartProject() {
  const repository = makeRepository({ ".gitignore": "/plan/\n", "a.js": numbered(), "old/b.js": "b\n" });
  repository.git("config", "user.email", "test@example.com");
  const files = shop({ Cart: { type: "task" } }, { repo: "..", review: true });
  const vault = new TestVault(join(repository.path, "plan")).writeAll(files);
  const [agent, person] = [callerIn(repository, "agent"), callerIn(repository, "person")];
  /** Each file's changed lines, and then its caveats. */
  const diff = async (since?: boolean, caller = person) => {
    const { files } = (await caller("get_diff", { since })).data as TaskDiff;
    return Object.fromEntries(
      files.map(({ path, renamedFrom, hunks, caveats }) => [
        renamedFrom ? `${renamedFrom} > ${path}` : path,
        [...hunks.flatMap(({ lines }) => lines.filter((line) => line[0] !== " ")), ...caveats],
      ]),
    );
  };
  const handIn = () => agent("complete_task", { summary: "Built." });
  const merged = async () => (await person("get_merged_work", { node: undefined })).text;
  return { repository, vault, agent, person, diff, handIn, merged };
}

test("a patch holds both of its files, whatever their lines", () => {
  const file = fc.array(fc.constantFrom("a", "b", "c", "d", "", "+", "only"), { maxLength: 12 });
  const side = (patch: string[], other: string) =>
    patch.filter((line) => line[0] !== other).map((line) => line.slice(1));
  const holdsBoth = fc.property(file, file, (before, after) => {
    const patch = compareLines(before, after);
    expect([side(patch, "+"), side(patch, "-")]).toEqual([before, after]);
  });
  fc.assert(holdsBoth, { seed: 1 });
});

test("committed work: only the task's own lines, what changed since a send-back, and whether it has merged", async () => {
  const { repository, vault, agent, person, diff, handIn, merged } = cartProject();
  repository.git("switch", "-c", "cart");
  await agent("start_task");
  repository.commit("First", { "a.js": numbered({ 2: "mine" }), "logo.png": "\0" });
  await agent("pause_task");
  repository.commit("Somebody else's", { "a.js": numbered({ 2: "mine", 16: "between" }) });
  await agent("start_task");
  renameSync(join(repository.path, "old"), join(repository.path, "new"));
  repository.commit("Second", { "a.js": numbered({ 2: "mine", 16: "between", 28: "late" }) });
  await handIn();
  expect(await diff()).toEqual({
    "a.js": ["-line 2", "+mine", "-line 28", "+late", "in-parts"],
    "logo.png": ["no-text"],
    "old/b.js > new/b.js": [],
  });
  expect(await merged()).toMatch(/^No work/);

  const comment = { path: "new/__init__.py", line: 28, code: "`late`", text: "Too late.\nMuch." };
  await person("send_back", { reason: "Not yet.", comments: [comment] });
  await expect(person("send_back")).rejects.toThrow("no longer in review");
  const brief = (await agent("start_task")).text;
  expect(brief).toMatch(/Sent back: Not yet\.\n +- ` new\/__init__.py:28 `, at `` `late` ``: Too late\.\n +Much\./);
  expect(vault.read("Cart")).toContain("- [ ] Not yet.\n- [ ] ` new/__init__.py:28 `: Too late. Much.");
  repository.commit("Third", { "new/b.js": "b\nmore\n" });
  await handIn();
  expect(await diff(true)).toEqual({ "new/b.js": ["+more"] });

  const clone = repository.clone("--single-branch", "--branch", "main");
  new TestVault(join(clone.path, "plan")).writeAll(vault.snapshot());
  const teammate = callerIn(clone, "person");
  expect((await teammate("get_diff")).data).toMatchObject({ missingCommits: 3 });
  expect(await diff(false, teammate)).toMatchObject({ "a.js": ["unavailable"] });

  repository.git("switch", "main");
  repository.git("merge", "cart");
  expect(await merged()).toContain("in main at");
  vault.edit("Shop/Shop.md", "repo: ..", `repo: ${clone.path}`);
  repository.git("add", "-f", "plan/Shop");
  await expect(diff()).rejects.toThrow("outside this clone");
});

test("uncommitted work: not what lay there before, and a later edit is marked", async () => {
  const { repository, agent, person, diff, handIn, merged } = cartProject();
  repository.writeAll({ "a.js": numbered({ 1: "the person's" }), "notes.txt": "theirs\n" });
  await agent("start_task");
  repository.writeAll({ "a.js": numbered({ 1: "the person's", 20: "mine" }), "c.js": "one\ntwo\n" });
  await handIn();
  expect(await diff()).toEqual({ "a.js": ["-line 20", "+mine"], "c.js": ["+one", "+two"] });

  await person("send_back");
  await agent("start_task");
  repository.write("c.js", "one\nthree\n");
  await handIn();
  expect(await diff(true)).toEqual({ "c.js": ["+three", "lines-gone"] });
  expect(await diff()).toEqual({ "a.js": ["-line 20", "+mine"], "c.js": ["+one", "+three"] });
  expect(await merged()).toMatch(/^No work/);

  repository.write("c.js", "four\n");
  expect(await diff()).toMatchObject({ "c.js": ["+four", "edited-later"] });
});

test.each([true, false])(
  "a resolved conflict shows without the other side's lines (committed: %s)",
  async (commits) => {
    const { repository, agent, person, diff, handIn } = cartProject();
    repository.git("branch", "cart");
    repository.commit("Theirs", { "a.js": numbered({ 2: "theirs", 20: "also theirs" }) });
    repository.git("switch", "cart");
    await agent("start_task");
    repository.commit("Mine", { "a.js": numbered({ 2: "mine" }), "c.js": "one\n" });
    await handIn();
    await person("send_back");
    await agent("start_task");
    expect(() => repository.git("merge", "main")).toThrow();
    repository.writeAll({ "a.js": numbered({ 2: "theirs\nmine, resolved", 20: "also theirs" }), "c.js": "two\n" });
    if (commits) repository.git("commit", "--all", "--no-edit");
    await handIn();
    expect(await diff()).toEqual({ "a.js": ["-line 2", "+mine, resolved"], "c.js": ["+two"] });
    expect(await diff(true)).toMatchObject({
      "a.js": expect.not.arrayContaining(["+theirs"]),
      "c.js": ["-one", "+two"],
    });
  },
);

test("a diff names the rules that it breaks, though not for a line that only moved", async () => {
  const { repository, vault, agent, person } = cartProject();
  vault.writeAll({
    "Shop/Requirements/No tens.md": note({ type: "requirement", files: "a.js", forbid: "0$" }),
    "Shop/Requirements/Frozen.md": note({ type: "requirement", files: "old/**", read_only: true }),
  });
  await agent("start_task");
  repository.commit("First", { "a.js": numbered({ 2: "line 10", 10: "gone", 25: "100" }), "old/b.js": "c\n" });
  await agent("complete_task", { summary: "Built.", review: true });
  const { files } = (await person("get_diff")).data as TaskDiff;
  expect(files.flatMap(({ violations = [] }) => violations.map((v) => [v.path, v.match?.line, v.rule.title]))).toEqual([
    ["a.js", 25, "No tens"],
    ["old/b.js", undefined, "Frozen"],
  ]);
  await person("send_back", { status: "in-progress", assignee: "reviewer" });
  expect(vault.properties("Cart")).toMatchObject({ status: "in-progress", assignee: "reviewer" });
});

test("a run's second try from another machine shows as names, with the reason, and not as undoing the first", async () => {
  const { repository, vault, agent, person, diff, handIn } = cartProject();
  const other = repository.clone();
  await agent("start_task");
  repository.commit("First", { "cart.js": "first\n" });
  await handIn();
  await person("send_back", { reason: "Again." });
  const time = logTime(new Date());
  const branch = `architect/${String(vault.properties("Cart").id)}`;
  const second = other.commit("Second", { "cart.js": "second\n" });
  const log = [
    `- ${time} claude: started on ${branch} at ${other.git("rev-parse", "--short=7", "HEAD~")}`,
    `- ${time} claude: completed, for review: Built.`,
    `    Commits: ${second} Second`,
    "    Files: cart.js",
  ];
  vault.edit("Cart", /\n*$/, `\n${log.join("\n")}\n`);
  expect((await person("get_diff", { since: true })).text).toMatch(
    /A run never pushes code.*\n- cart.js: edited, \+0 -0, unavailable$/,
  );
  new TestVault(join(other.path, "plan")).writeAll(vault.snapshot());
  const there = callerIn(other, "person");
  expect(await diff(true, there)).toEqual({ "cart.js": ["+second"] });
  expect((await there("get_diff", { since: true })).text).toMatch(/^The earlier try's commits can't be found/);
});
