import { rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { openSession } from "../../src/bridge/open-session";
import { OPERATIONS } from "../../src/operations/catalog";
import { runTool } from "../../src/operations/run-tool";
import { locate } from "../../src/repository/locate-vault";
import { daysAgo, makeRepository, type TestRepository } from "../support/repository";
import { note, shop, TestVault } from "../support/vault";

const [FORBIDDEN, FINE] = [{ "cart.js": "eval(x);\n" }, { "cart.js": "x;\n" }];

function machine(repo: TestRepository) {
  const vault = new TestVault(join(repo.path, "plan")).writeAll({
    ...shop({ Cart: { type: "task", id: "n-cart", body: "## Done when\n\n- [ ] It sums\n" } }, { repo: ".." }),
    "Shop/Requirements/No eval.md": note({ type: "requirement", kind: "CON", forbid: "eval" }, "It is unsafe."),
  });
  const session = openSession(locate(vault.path, repo.path), { role: "agent" });
  const call = async (name: string, input = {}) => {
    const operation = OPERATIONS.find((each) => each.name === name)!;
    return (await runTool(operation, { node: "Cart", ...input }, session)).text;
  };
  const finish = (input: object = { checked: ["all"] }) => call("complete_task", { summary: "Made.", ...input });
  return { repo, vault, call, finish };
}

/** Two clones. Bo has started the task, and `pass` copies its note as a sync would. */
async function team() {
  const bo = machine(makeRepository({ ".gitignore": "/plan/\n" }));
  const ada = machine(bo.repo.clone());
  await bo.call("start_task");
  const pass = (from = bo, to = ada) => to.vault.writeAll(from.vault.snapshot());
  return { ada, bo, pass };
}

test("work in review is not verified in a clone that lacks its commit, and is once that has come", async () => {
  const { ada, bo, pass } = await team();
  const commit = bo.repo.commit("Cart", FINE);
  await bo.finish({});
  pass();
  const reply = await ada.finish();
  expect(reply).toMatch(new RegExp(`^In review.*not verified.*lacks: ${commit} Cart.\nFetch and merge`, "s"));
  expect(reply).not.toContain("Passed");
  ada.repo.git("pull");
  expect(await ada.finish()).toMatch(/^Done.*\nPassed: No eval/);
});

test("failing work that was never committed is not verified elsewhere, and is checked once anybody commits it", async () => {
  const { ada, bo, pass } = await team();
  bo.repo.writeAll({ ...FORBIDDEN, "spare.js": "" });
  await bo.finish({ review: true });
  pass();
  expect(await ada.finish()).toMatch(/not verified.*left uncommitted in another: cart.js, spare.js/s);
  expect(await ada.finish()).toMatch(/Only a person.*left uncommitted in another/s);
  pass(ada, bo);
  bo.repo.commit("Save");
  ada.repo.git("pull");
  expect(await ada.call("check_work")).toContain("cart.js:1: eval(x);");
  // Where it was made, it may be taken back.
  bo.repo.git("reset", "--hard", "HEAD~");
  expect(await bo.call("check_work")).not.toContain("checkout");
});

test("work that failed with uncommitted changes doesn't pass on its commits alone", async () => {
  const { ada, bo, pass } = await team();
  bo.repo.commit("Cart", FINE);
  bo.repo.writeAll(FORBIDDEN);
  await bo.finish({ review: true });
  pass();
  ada.repo.git("pull");
  expect(await ada.finish()).toMatch(/not verified.*had uncommitted changes/s);
});

test("whoever takes a paused task is told of the commit that they lack, and their own earlier one is not the task's", async () => {
  const { ada, bo, pass } = await team();
  const commit = bo.repo.commit("Cart", FORBIDDEN);
  await bo.call("pause_task");
  pass();
  // Neither the same subject nor the same file makes it Bo's.
  ada.repo.commit("Cart", FINE);
  expect(await ada.call("start_task")).toContain(`lacks: ${commit} Cart.`);
  ada.repo.commit("More", { "more.js": "" });
  const reply = await ada.finish();
  expect(reply).toMatch(/^In review.*not verified.*\nCommits: \w+ Cart; \w+ More\n/s);
  expect(reply).not.toContain("Passed");
});

test.each([
  ["cherry-picked", "ada", "fetch; cherry-pick main..origin/cart", "Cart; Tax"],
  ["squashed here", "ada", "fetch; merge --squash origin/cart; commit -m Both", "Both"],
  [
    "squashed there, and its branch deleted",
    "bo",
    "switch main; merge --squash cart; commit -m Both; branch -D cart",
    "Both",
  ],
] as const)("work that was %s is not missing", async (_, who, commands, subjects) => {
  const { pass, ...people } = await team();
  const { ada, bo } = people;
  bo.repo.git("switch", "-c", "cart");
  bo.repo.commit("Cart", FINE);
  bo.repo.commit("Tax", { "tax.js": "tax\n" });
  await bo.call("pause_task");
  pass();
  ada.repo.commit("Unrelated", { "other.js": "" });
  for (const command of commands.split("; ")) people[who].repo.git(...command.split(" "));
  ada.repo.git("pull", "--no-rebase");
  expect(await ada.call("start_task")).not.toContain("lacks");
  const reply = (await ada.finish()).replace(/\b[0-9a-f]{7} /g, "");
  expect(reply).toMatch(new RegExp(`^Done.*\nPassed: .*\nCommits: ${subjects}\nFiles: cart.js, tax.js\n`));
});

test("work that was mended in review and then squashed is checked as it was merged", async () => {
  const { ada, bo, pass } = await team();
  bo.repo.git("switch", "-c", "cart");
  bo.repo.commit("Cart", FORBIDDEN);
  await bo.call("pause_task");
  pass();
  await ada.call("start_task");
  bo.repo.commit("Review", { ...FINE, "README.md": "Cart\n" });
  for (const command of ["switch main", "merge --squash cart", "commit -m Squash"]) bo.repo.git(...command.split(" "));
  ada.repo.git("pull");
  expect(await ada.finish()).toMatch(/^Done.*\nPassed: No eval/);
});

describe("taking over work that was not paused", () => {
  const BREACH = "cart.js:1: eval(x);";
  const takeOver = (who: ReturnType<typeof machine>) => who.call("start_task", { take_over: true });

  test.each([
    ["on a branch, fetched before", "cart", "fetch; switch cart", "", "Cart; More"],
    ["on a branch, fetched afterwards", "cart", "", "fetch; switch cart", "Cart; More"],
    ["on the trunk, pulled before", "main", "pull", "", "More"],
    ["on the trunk, pulled afterwards", "main", "", "pull", "More"],
  ])("checks its commits %s", async (_, branch, before, after, logged) => {
    const { ada, bo, pass } = await team();
    const git = (commands: string) => commands && commands.split("; ").map((each) => ada.repo.git(...each.split(" ")));
    bo.repo.git("switch", "-C", branch);
    bo.repo.commit("Cart", FORBIDDEN);
    pass();
    git(before);
    expect(await takeOver(ada)).toContain("It was begun on branch main and not paused");
    git(after);
    ada.repo.commit("More", { "more.js": "" });
    expect(await ada.finish()).toContain(BREACH);
    // Also after a stop, which lists only what is known to be the task's.
    await ada.call("pause_task");
    expect(ada.vault.read("Shop/Nodes/Cart.md").replace(/\b[0-9a-f]{7} /g, "")).toContain(`Commits: ${logged}\n`);
    await ada.call("start_task");
    expect(await ada.finish()).toContain(BREACH);
    ada.repo.commit("Mend", FINE);
    expect(await ada.finish()).toMatch(/^Done.*\nPassed: No eval/);
  });

  test("finds them although the log's time is from a zone that is ahead", async () => {
    const { ada, bo, pass } = await team();
    bo.repo.commit("Cart", FORBIDDEN);
    pass();
    ada.vault.write("Shop/Nodes/Cart.md", ada.vault.read("Shop/Nodes/Cart.md").replace(/^- \d{4}/m, "- 2999"));
    ada.repo.git("pull");
    await takeOver(ada);
    expect(await ada.finish()).toContain(BREACH);
  });

  test.each(["committed", "uncommitted"])(
    "checks one's own %s work after this machine's state is lost",
    async (kind) => {
      const { bo } = await team();
      bo.repo.writeAll(FORBIDDEN);
      if (kind === "committed") bo.repo.commit("Cart");
      rmSync(join(bo.vault.path, ".architect"), { recursive: true });
      await takeOver(bo);
      expect(await bo.finish()).toContain(BREACH);
    },
  );

  test("leaves out the trunk's commits from long after the log fell silent", async () => {
    const { ada, bo, pass } = await team();
    pass();
    ada.vault.write("Shop/Nodes/Cart.md", ada.vault.read("Shop/Nodes/Cart.md").replace(/^- \d{4}/m, "- 2001"));
    bo.repo.commit("Other work", FORBIDDEN);
    ada.repo.git("pull");
    await takeOver(ada);
    expect(await ada.finish()).toMatch(/^Done/);
  });

  test("leaves out one's own commit from before it began, and a teammate's from after the take-over", async () => {
    const { ada, bo, pass } = await team();
    ada.repo.commit("Older work", { "old.js": "eval(y);\n" }, daysAgo(1));
    pass();
    await takeOver(ada);
    bo.repo.commit("Other work", FORBIDDEN, new Date(Date.now() + 180_000));
    ada.repo.git("pull", "--no-rebase");
    expect(await ada.finish()).toMatch(/^Done/);
  });
});
