import { rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { cli } from "../../support/bridge";
import { makeRepository } from "../../support/repository";
import { link } from "../../support/vault";
import { done, project, task } from "./project";

describe("done work whose files are gone", () => {
  test("is found with the commit that deleted them, or before that is committed", () => {
    const nodes = { Cart: done({ files: ["src/cart/**"] }), Tax: done({ files: ["src/tax.ts", "src/vat.ts"] }) };
    const { repo, findings, follow } = project(nodes, { "src/cart/a.ts": "a", "src/tax.ts": "b", "src/vat.ts": "c" });
    expect(findings("gone")).toEqual([]);
    repo.git("rm", "-r", "src/cart");
    const commit = repo.commit("Drop the cart");
    rmSync(join(repo.path, "src/vat.ts"));

    const found = findings("gone");
    expect(found.map(({ evidence }) => evidence)).toEqual([
      expect.stringContaining(`src/cart/** was deleted in ${commit} "Drop the cart"`),
      "src/vat.ts is deleted in the working folder",
    ]);
    found.forEach(follow);
    expect(findings("gone")).toEqual([]);
  });

  test("a moved folder is followed, also if its files were edited", () => {
    const { repo, vault, findings, follow } = project(
      { Cart: done({ files: ["src/cart/**"] }) },
      { "src/cart/a.ts": "a" },
    );
    repo.git("mv", "src/cart", "src/basket");
    repo.commit("Rename", { "src/basket/a.ts": "other" });
    expect(findings("unplanned")).toEqual([]);
    follow(findings("gone")[0]);
    expect(vault.properties("Cart")).toMatchObject({ status: "done", files: ["src/basket/**"] });
  });

  test("files that never existed are found, but not built, uncommitted, foreign or oddly named ones", () => {
    const there = ["dist", "dist/app.js", "new.ts", "lib/x/**", "../other/a.ts", "app/(shop)/[id]", '"*.sql"', "./é/"];
    const code = { "app/(shop)/[id]/page.tsx": "", "db/a.sql": "", "é/a.ts": "" };
    const { repo, findings } = project(
      { Real: done({ files: there }), Claimed: done({ files: ["src/no.ts"] }), Open: task({ files: ["soon.ts"] }) },
      code,
    );
    repo.git("submodule", "add", makeRepository().path, "lib");
    repo.write("new.ts", "");
    expect(findings("gone")).toMatchObject([{ title: "Claimed", evidence: "src/no.ts matches no file" }]);
  });

  test("without files, its log tells; a move, or a removal that was planned, is no loss", () => {
    const { repo, call, work, titles } = project({ Cart: task(), Tax: task(), Wishes: task(), Cleanup: task() });
    for (const node of ["Cart", "Tax", "Wishes"]) work(node, { [`src/${node}.ts`]: node });
    call("start_task", { node: "Cleanup" });
    repo.git("rm", "src/Wishes.ts");
    call("complete_task", { node: "Cleanup", summary: "Removed" });
    repo.git("rm", "src/Cart.ts");
    repo.git("mv", "src/Tax.ts", "src/vat.ts");
    repo.commit("Tidy");
    expect(titles("gone")).toEqual(["Cart"]);
  });
});

describe("done work on a branch", () => {
  const onBranch = () => {
    const made = project({
      Shopping: { type: "epic", files: ["src/**"] },
      Cart: task({ parent: link("Shopping"), files: ["src/cart.ts"] }),
    });
    made.repo.git("checkout", "-b", "cart");
    const commit = made.work("Cart", { "src/cart.ts": "a", "src/total.ts": "b" });
    expect(made.findings("gone,unmerged")).toEqual([]);
    made.repo.git("checkout", "main");
    made.repo.commit("Other work", { "other.ts": "" });
    return { ...made, commit };
  };

  test("is found once, while the branch waits and after it is dropped", () => {
    const { repo, commit, findings, follow } = onBranch();
    expect(findings("gone,unmerged")).toMatchObject([
      { title: "Cart", evidence: expect.stringContaining("only on the branch cart") },
    ]);
    repo.git("branch", "-D", "cart");
    const found = findings("gone,unmerged");
    expect(found).toMatchObject([
      { check: "unmerged", evidence: expect.stringContaining(`no branch here holds ${commit}`) },
    ]);
    follow(found[0]);
    expect(findings("gone,unmerged")).toEqual([]);
  });

  test.each([
    ["a merge", ["merge", "--no-commit", "cart"]],
    ["a rebase", ["cherry-pick", "cart"]],
    ["a squash under a new message", ["merge", "--squash", "cart"]],
  ])("is not found after %s, with or without the branch, or from an older branch", (_, merge) => {
    const { repo, findings } = onBranch();
    const older = repo.worktree("older");
    repo.git(...merge);
    repo.commit("Shopping (#12)");
    expect(findings("gone,unmerged")).toEqual([]);
    repo.git("branch", "-D", "cart");
    expect(findings("gone,unmerged")).toEqual([]);
    expect(findings("gone,unmerged", older)).toEqual([]);
  });

  test("is not excused by a commit from before it began, only by its log", () => {
    const { repo, call, work, titles } = project({ Cart: task() });
    repo.commit("Write cart.ts", { "cart.ts": "old" });
    repo.git("checkout", "-b", "cart");
    work("Cart", { "cart.ts": "new" });
    repo.git("checkout", "main");
    repo.git("branch", "-D", "cart");
    expect(titles("unmerged")).toEqual(["Cart"]);
    call("log_progress", { node: "Cart", text: "Merged into the other repository." });
    expect(titles("unmerged")).toEqual([]);
  });

  test.each([
    ["pause_task", { text: "Nearly there" }],
    ["block_task", { reason: "Round it?" }],
  ])("counts what was committed before %s, until the task is reopened", (tool, input) => {
    const { repo, call, findings, follow } = project({ Cart: task() });
    repo.git("checkout", "-b", "cart");
    call("start_task", { node: "Cart" });
    const commit = repo.commit("Write the cart", { "cart.ts": "" });
    call(tool, { node: "Cart", ...input });
    call("update_node", { node: "Cart", status: "todo" });
    repo.git("checkout", "main");
    const finish = () => {
      call("start_task", { node: "Cart" });
      call("complete_task", { node: "Cart", summary: "It was all there" });
    };
    finish();
    const found = findings("unmerged");
    expect(found).toMatchObject([{ evidence: expect.stringMatching(`^${commit}.*only on the branch cart`) }]);
    follow(found[0]);
    finish();
    expect(findings("unmerged")).toEqual([]);
  });

  test("a hand-written node goes by its branch, and is left alone if that says nothing", () => {
    const { repo, titles } = project({ Cart: done({ branch: "cart" }), Old: done({ branch: "long-gone" }) });
    repo.git("checkout", "-b", "cart");
    repo.commit("Cart", { "cart.ts": "" });
    repo.git("checkout", "main");
    expect(titles("unmerged")).toEqual(["Cart"]);
    repo.git("merge", "--squash", "cart");
    repo.commit("Shopping");
    expect(titles("unmerged")).toEqual([]);
  });

  test("a shallow clone says what it can't know, and accuses nothing", () => {
    const { repo, vault, work } = project({ Cart: task() });
    work("Cart", { "cart.ts": "" });
    repo.commit("Later", { "later.ts": "" }, new Date(Date.now() + 120_000));
    const clone = repo.clone("--depth=1");
    for (const [path, text] of Object.entries(vault.snapshot())) clone.write(`plan/${path}`, text);
    const { status, stdout } = cli(undefined, ["reconcile"], { cwd: clone.path });
    expect(stdout).toContain("no findings.\nOnly the last 1 commit could be read");
    expect(status).toBe(0);
  });
});

test("the files of every start count as a task's, so their folders are planned", () => {
  const { repo, call, work, titles } = project({ Cart: task() });
  call("start_task", { node: "Cart" });
  repo.commit("Model", { "model/cart.ts": "" });
  call("pause_task", { node: "Cart", text: "Stopped.\nFiles: other/a.ts" });
  call("log_progress", { node: "Cart", text: "blocked: by the other code\nFiles: other/a.ts" });
  repo.commit("Other", { "other/a.ts": "" });
  work("Cart", { "view/cart.ts": "" });
  expect(titles("unplanned")).toEqual(["other/"]);
});

test("done work that was reverted is found, until the revert is reverted", () => {
  const { repo, work, titles } = project({ Cart: task() });
  repo.git("revert", "--no-edit", work("Cart", { "cart.ts": "a" }));
  expect(titles("reverted")).toEqual(["Cart"]);
  repo.git("revert", "--no-edit", "HEAD");
  expect(titles("reverted")).toEqual([]);
});
