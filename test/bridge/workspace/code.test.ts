import { rmSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { codeAt } from "../../../src/repository/code";
import { done, project, task } from "../../operations/reconcile/project";
import { cli } from "../../support/bridge";
import { daysAgo } from "../../support/repository";
import { note } from "../../support/vault";

test("completing a task logs its commits, and the files changed since it began, committed or not", () => {
  const { repo, vault, call } = project({ Cart: task() }, { "old.ts": "old", "same.ts": "", "edited.ts": "" });
  call("start_task", { node: "Cart" });
  const first = repo.commit("Add the cart", { "src/käse cart.ts": "" });
  const second = repo.commit("Sum it; round it", { "src/sum.ts": "" });
  repo.writeAll({ "edited.ts": "new", "same.ts": "", "new.ts": "", "dist/built.js": "" });
  rmSync(join(repo.path, "old.ts"));
  call("complete_task", { node: "Cart", summary: "Made" });
  expect(vault.read("Cart")).toContain(
    `    Commits: ${first} Add the cart; ${second} Sum it; round it\n` +
      "    Files: edited.ts, new.ts, old.ts (deleted), src/käse cart.ts, src/sum.ts\n",
  );
});

test("in a linked worktree the caller's own commits are logged, in the shared plan, without a tracked plan's notes", () => {
  const { repo, vault, call } = project({ Cart: task() });
  repo.commit("Track the plan", { ".gitignore": "" });
  const worktree = repo.worktree("cart");
  call("start_task", { node: "Cart" }, worktree);
  repo.commit("Someone else's", { "other.ts": "" });
  const commit = worktree.commit("Mine", { "cart.ts": "", "plan/Shop/Idea.md": "" });
  call("complete_task", { node: "Cart", summary: "Made" }, worktree);
  expect(vault.properties("Cart").branch).toBe("cart");
  expect(vault.read("Cart")).toContain(`Commits: ${commit} Mine\n    Files: cart.ts\n`);
});

test("starting, completing and reconciling change nothing of git's, not even a stale index", () => {
  const { repo, vault, call, run } = project({ Cart: task(), Tax: done({ files: ["tax.ts"] }) }, { "a.test.ts": "a" });
  vault.write("Shop/Speed.md", note({ type: "requirement", kind: "NFR" }));
  repo.commit("Track the plan", { ".gitignore": "" });
  repo.git("config", "core.untrackedCache", "true");
  repo.git("branch", "other");
  utimesSync(join(repo.path, "a.test.ts"), daysAgo(1), daysAgo(1));
  const before = repo.gitFiles();
  call("start_task", { node: "Cart" });
  repo.write("cart.ts", "");
  expect(call("complete_task", { node: "Cart", summary: "Made" })).toContain("Files: cart.ts\n");
  expect(run(["reconcile"]).stdout).toContain("2 findings");
  expect(repo.gitFiles()).toEqual(before);
});

test("a user's git settings and a hook's environment change no finding", () => {
  const { repo, vault, work, run } = project({ Cart: task(), Tax: done({ files: ["tax.ts"] }) }, { "tax.ts": "t" });
  vault.write("Shop/Speed.md", note({ type: "requirement", kind: "NFR", id: "r-aaaaaaaa" }));
  repo.git("rm", "tax.ts");
  work("Cart", { "src/cart.test.ts": "r-aaaaaaaa" });
  const { stdout } = run(["reconcile"]);
  expect(stdout).toContain("1 finding.");
  const settings = {
    "color.ui": "always",
    "grep.lineNumber": "true",
    "grep.patternType": "fixed",
    "diff.renames": "copies",
    "log.decorate": "full",
    "format.pretty": "oneline",
  };
  for (const setting of Object.entries(settings)) repo.git("config", ...setting);
  expect(cli(undefined, ["reconcile"], { cwd: repo.path, env: { GIT_DIR: "nowhere" } }).stdout).toBe(stdout);
});

test("the branch and commit are git's own, however it keeps them", async () => {
  const { repo, vault } = project();
  const expectHead = async (at, branch) =>
    expect(await codeAt(at.path, vault.path).head()).toEqual({
      branch,
      commit: at.git("rev-parse", "--short=10", "@"),
    });
  const worktree = repo.worktree("cart");
  worktree.git("checkout", "-b", "feature/käse");
  worktree.commit("Mine");
  await expectHead(repo, "main");
  await expectHead(worktree, "feature/käse");
  repo.git("pack-refs", "--all");
  await expectHead(worktree, "feature/käse");
  repo.commit("Later");
  await expectHead(repo, "main");
  repo.git("checkout", "--detach", "HEAD~");
  await expectHead(repo, undefined);
  repo.git("checkout", "--orphan", "fresh");
  expect(await codeAt(repo.path, vault.path).head()).toEqual({ branch: "fresh" });
});
