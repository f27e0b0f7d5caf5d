import { utimesSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { branchesOf } from "../../../src/repository/git-snapshot";
import { daysAgo } from "../../support/repository";
import { note } from "../../support/vault";
import { done, project, task } from "./project";

const TEXT = "1\n2\n3\n4\n5\n";

describe("work counts as merged only on evidence", () => {
  /** Cart is in review, with two commits on its branch, and main has moved on in the same file. */
  function inReview() {
    const made = project({ Cart: task({ id: "n-cart" }), Tax: task() }, { "a.ts": TEXT });
    const { repo, call, titles } = made;
    call("start_task", { node: "Cart" });
    repo.git("switch", "-c", "cart");
    repo.commit("First", { "a.ts": `${TEXT}first\n` });
    repo.commit("Second", { "a.ts": `${TEXT}first\nsecond\n`, "b.ts": "b" });
    call("complete_task", {
      node: "Cart",
      summary: "Made",
      review: true,
      pull_request: "https://example.com/a/b/pull/12",
    });
    repo.git("switch", "main");
    repo.commit("Second", { "a.ts": `typo\n${TEXT}` });
    return { ...made, isMerged: () => titles("begun").includes("Cart") };
  }

  test("not for a commit to the same files, a revert, another number, or a mention that changes other files", () => {
    const { repo, isMerged } = inReview();
    repo.commit("Unrelated (#123)", { "a.ts": TEXT, "b.ts": "other" });
    repo.commit('Revert "Cart (#12)"', { "b.ts": "reverted" });
    repo.commit("Prepare for n-cart", { "c.ts": "" });
    expect(isMerged()).toBe(false);
    repo.commit("Cart, reworked (#12)", { "b.ts": "reworked" });
    expect(isMerged()).toBe(true);
  });

  test("for equal patches one by one, once all have arrived", () => {
    const { repo, isMerged } = inReview();
    repo.git("cherry-pick", "cart~");
    expect(isMerged()).toBe(false);
    repo.git("cherry-pick", "cart");
    repo.git("branch", "-D", "cart");
    expect(isMerged()).toBe(true);
  });

  test("for a squash of its whole branch, in which a later task rewrote its lines", () => {
    const { repo, work, isMerged } = inReview();
    repo.git("switch", "cart");
    work("Tax", { "a.ts": `${TEXT}first\nrewritten\n` });
    repo.git("switch", "main");
    repo.git("merge", "--squash", "cart");
    repo.commit("Shopping");
    repo.git("branch", "-D", "cart");
    expect(isMerged()).toBe(true);
  });
});

test("recent commits that belong to no task are listed, until a log names them", () => {
  const { repo, vault, call, work, findings } = project({ Cart: task({ id: "n-cart" }), Tax: task(), Vat: task() });
  utimesSync(join(vault.path, vault.pathOf("Cart")), daysAgo(20), daysAgo(20));
  utimesSync(join(vault.path, vault.pathOf("Shop")), daysAgo(20), daysAgo(20));
  repo.commit("Long ago", { "old.ts": "" }, daysAgo(10));
  const stray = repo.commit("Hotfix", { "fix.ts": "" });
  repo.commit("Set up", { ".mcp.json": "" });
  repo.commit("Begin n-cart", { "named.ts": "" });
  work("Cart", { "cart.ts": "" });
  call("start_task", { node: "Tax" });
  repo.write("tax.ts", "");
  call("complete_task", { node: "Tax", summary: "Made" });
  repo.commit("Committed after its completion");
  call("start_task", { node: "Vat" });
  repo.commit("Under way", { "vat.ts": "" });

  const evidence = expect.stringMatching(`^${stray} "Hotfix" \\S+$`);
  expect(findings("unlogged")).toMatchObject([{ title: "1 commit in the last 7 days", evidence }]);
  call("log_progress", { node: "Cart", text: `Includes ${stray}` });
  expect(findings("unlogged")).toEqual([]);
});

test("a commit to a file is listed even if unmerged work changes that file too", () => {
  const { repo, work, findings } = project({ Cart: task() });
  repo.git("switch", "-c", "cart");
  work("Cart", { "cart.ts": "mine" }, { review: true });
  repo.git("switch", "main");
  const stray = repo.commit("Hotfix", { "cart.ts": "other" }, new Date(Date.now() + 120_000));
  expect(findings("unlogged")[0].evidence).toContain(stray);
});

test("the branch of a shared plan is not one of the code's", async () => {
  const { repo } = project({ Cart: task() });
  for (const name of ["architect/plan", "cart"]) repo.git("update-ref", `refs/remotes/origin/${name}`, "HEAD");
  expect((await branchesOf(repo.path)).map(({ name }) => name)).toEqual(["main", "cart"]);
});

test("commits from before the plan are not listed", () => {
  const { repo, findings } = project({ Cart: task() });
  repo.commit("Yesterday", { "a.ts": "" }, daysAgo(1));
  expect(findings("unlogged")).toEqual([]);
});

test("a requirement is not untested once it has a check, or is marked as not testable", () => {
  const { vault, titles, findings } = project({ Cart: done() });
  const checks = {
    Plain: {},
    Forbid: { forbid: ["x"] },
    Verify: { verify: ["true"] },
    Fixed: { read_only: true, files: ["a"] },
  };
  for (const [title, check] of Object.entries(checks))
    vault.write(`Shop/${title}.md`, note({ type: "requirement", kind: "CON", ...check }));
  expect(titles("untested")).toEqual(["Plain"]);
  expect(findings("untested")[0].fix).toContain("testable: false");
  vault.edit("Plain", "kind:", "testable: false\nkind:");
  expect(titles("untested")).toEqual([]);
});
