import { chmodSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { MAX_TEXT_BYTES } from "../../../src/repository/changes/file-contents";
import { codeAt } from "../../../src/repository/code";
import type { ChangeScope } from "../../../src/domain/change-set";
import { HAS_SYMLINKS, makeRepository, TestRepository } from "../../support/repository";
import { scratchFolder } from "../../support/vault";

afterEach(() => void vi.unstubAllEnvs());

const codeOf = (repo: TestRepository, folder = "") => codeAt(join(repo.path, folder), join(repo.path, "plan"));

async function read(repo: TestRepository, scope: ChangeScope = { kind: "uncommitted" }, folder = "") {
  const changes = (await codeOf(repo, folder).changesIn(scope))!;
  const lines = await changes.addedLines(changes.files.map(({ path }) => path));
  return {
    files: changes.files.map(({ path, isDeleted }) => (isDeleted ? `-${path}` : path)).sort(),
    lines: lines
      .map((each) => `${each.path}:${each.line} ${each.text}${each.movedFrom ? ` < ${each.movedFrom}` : ""}`)
      .sort(),
  };
}

test("moved lines are not added lines, and of two equal lines the new one is named", async () => {
  const repo = makeRepository({ "a.ts": "one\ntwo\nlog\nthree\nfour\n", "old.ts": "kept\n", "b.ts": "goes\nstays\n" });
  repo.git("mv", "old.ts", "new.ts");
  repo.writeAll({ "a.ts": "two\nlog\nthree\nlog\nfour\none\ngoes\n", "b.ts": "stays\n", "plan/Note.md": "x" });
  expect(await read(repo)).toEqual({
    files: ["-old.ts", "a.ts", "b.ts", "new.ts"],
    lines: ["a.ts:4 log", "a.ts:7 goes < b.ts", "new.ts:1 kept < old.ts"],
  });
});

test("line ends, encodings and binary files add no lines of their own", async () => {
  const repo = makeRepository({ "a.ts": "one\ntwo", ".gitignore": "dist\n" });
  repo.writeAll({ "a.ts": "\uFEFFone\r\ntwo\r\nthree\r\n", "image.png": "x\0y\n", "dist/a.js": "x" });
  expect(await read(repo)).toEqual({ files: ["a.ts", "image.png"], lines: ["a.ts:3 three"] });
});

test.runIf(HAS_SYMLINKS)("odd names are read, and links are not followed", async () => {
  const repo = makeRepository({ "app/a.ts": "", "secret.txt": "secret\n" });
  const names = ['"quoted"', "-dash", ":colon", "back\\slash", "käse *", "new\nline"];
  repo.writeAll(Object.fromEntries(names.map((name) => [`app/${name}`, "x\n"])));
  symlinkSync("../secret.txt", join(repo.path, "app/zlink"));
  const expected = {
    files: [...names, "zlink"],
    lines: [...names.map((name) => `${name}:1 x`), "zlink:1 ../secret.txt"],
  };
  expect(await read(repo, { kind: "uncommitted" }, "app")).toEqual(expected);
  repo.commit("Odd");
  expect(await read(repo, { kind: "base", ref: "HEAD~" }, "app")).toEqual(expected);
  expect((await read(repo, { kind: "all" }, "app")).lines).toEqual(expected.lines);
});

test("staged changes come from the index, also before the first commit and from a hook's temporary index", async () => {
  const repo = new TestRepository(scratchFolder()).writeAll({ "a.ts": "staged\n" });
  repo.git("init");
  repo.git("add", "a.ts");
  repo.writeAll({ "a.ts": "unstaged\n", "b.ts": "b\n" });
  expect(await read(repo, { kind: "staged" })).toEqual({ files: ["a.ts"], lines: ["a.ts:1 staged"] });
  expect((await read(repo)).lines).toEqual(["a.ts:1 unstaged", "b.ts:1 b"]);
  repo.git("read-tree", "--empty", "--index-output=.git/next-index");
  vi.stubEnv("GIT_INDEX_FILE", ".git/next-index");
  expect((await read(repo, { kind: "staged" })).files).toEqual([]);
  vi.stubEnv("GIT_INDEX_FILE", join(scratchFolder(), "index"));
  expect((await read(repo, { kind: "staged" })).files).toEqual(["a.ts"]);
});

test("a base is compared from the merge base to the worktree, and a merge in progress adds only its resolution", async () => {
  const repo = makeRepository({ "a.ts": "one\n", "same.ts": "same\n" });
  repo.commit("Theirs", { "a.ts": "one\ntheirs\n", "theirs.ts": "t\n" });
  repo.git("switch", "-c", "cart", "HEAD~");
  repo.commit("Mine", { "a.ts": "one\nmine\n", "same.ts": "other\n" });
  repo.writeAll({ "same.ts": "same\n", "b.ts": "b\n" });
  expect(await read(repo, { kind: "base", ref: "main" })).toEqual({
    files: ["a.ts", "b.ts"],
    lines: ["a.ts:2 mine", "b.ts:1 b"],
  });
  await expect(read(repo, { kind: "base", ref: "--help" })).rejects.toThrow('no branch, tag or commit "--help"');

  repo.commit("More");
  expect(() => repo.git("merge", "main")).toThrow();
  repo.write("a.ts", "one\nmine\ntheirs\nboth\n");
  expect(await read(repo)).toEqual({ files: ["a.ts"], lines: ["a.ts:4 both"] });
  repo.git("add", "-A");
  expect(await read(repo, { kind: "staged" })).toEqual({ files: ["a.ts"], lines: ["a.ts:4 both"] });
});

test("the fingerprint follows the contents, and not commits, notes or ignored files", async () => {
  const repo = makeRepository({ "a.ts": "a\n", "b.ts": "b\n", ".gitignore": "dist\n" });
  repo.git("config", "core.autocrlf", "true");
  const fingerprint = () => codeOf(repo).fingerprint();
  const first = await fingerprint();
  repo.writeAll({ "plan/Note.md": "x", "dist/a.js": "x", "a.ts": "a\n" });
  expect(await fingerprint()).toBe(first);

  repo.writeAll({ "a.ts": "new\r\n", "c.sh": "c\n" });
  rmSync(join(repo.path, "b.ts"));
  if (HAS_SYMLINKS) symlinkSync("a.ts", join(repo.path, "link"));
  chmodSync(join(repo.path, "c.sh"), 0o755);
  const gitFiles = repo.gitFiles();
  const second = await fingerprint();
  expect(second).not.toBe(first);
  expect(repo.gitFiles()).toEqual(gitFiles);
  repo.commit("All");
  expect(await fingerprint()).toBe(second);
});

test("outside git there are no changes and no fingerprint", async () => {
  const code = codeOf(new TestRepository(scratchFolder()));
  expect([await code.changesIn({ kind: "all" }), await code.fingerprint()]).toEqual([undefined, undefined]);
});

test("a version too large to read counts as binary, and the others are still read", async () => {
  const repo = makeRepository({ "data.txt": "x\n".repeat(MAX_TEXT_BYTES / 2 + 1), "a.ts": "one\n" });
  repo.writeAll({ "data.txt": "x\n", "a.ts": "one\ntwo\n" });
  expect((await read(repo)).lines).toEqual(["a.ts:2 two", "data.txt:1 x"]);
});
