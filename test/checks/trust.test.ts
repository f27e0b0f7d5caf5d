import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { makeRepository } from "../support/repository";
import { CART, checkedShop, TESTS, WRONG_TOTAL } from "./checked-shop";

test("nothing runs until a person has trusted that exact text, and the work is not verified until then", async () => {
  const { vault, run, agent, testRuns } = checkedShop({ isTrusted: false });
  const { call, refusal } = await agent();
  expect(await call("start_task", { node: "Cart" })).toContain("No person has trusted `node test.js`");
  expect(await call("complete_task", CART)).toMatch(/^In review[^]*not verified[^]*own terminal/);
  expect(await refusal("complete_task", CART)).toMatch(/own terminal.*: node .*vault-architect.cjs\W* trust/);
  expect(await refusal("update_node", { node: "Cart", status: "done" })).toContain("can't pass on its acceptance");
  expect(run(["check", "--verify"]).status).toBe(1);
  for (const env of [{ CLAUDECODE: "1" }, { ARCHITECT_NODE: "n-1" }])
    expect(run(["trust", "--yes"], { env }).stderr).toContain("Only a person");
  for (const input of ["", "n\n"]) expect(run(["trust"], { input }).stdout).toContain("Trusted 0 of 1");
  expect(testRuns()).toBe(0);

  expect(run(["trust"], { input: "y\n" }).stdout).toMatch(/`node test.js`\n {2}from "Shop"[^]*Trusted 1 of 1/);
  expect(await call("complete_task", CART)).toMatch(/^Done/);
  expect(testRuns()).toBe(1);

  vault.write("Shop/Shop.md", vault.read("Shop/Shop.md").replace(TESTS, `"${TESTS} \\e[2K"`));
  expect(await call("check_work")).toContain("no person has trusted it");
  expect(run(["trust"]).stdout, "nothing in a command is hidden").toContain("test.js \\u{1b}[2K");
  expect(testRuns()).toBe(1);
});

test("trust holds in the repository's worktrees, where the commands run, but not in a later one at its path", async () => {
  const { repository, run, agent } = checkedShop();
  const worktree = repository.worktree("side").writeAll(WRONG_TOTAL);
  expect(await (await agent({}, worktree.path)).call("check_work")).toContain("the total is wrong");
  expect(run(["check", "--verify"]).status).toBe(0);

  rmSync(join(repository.path, ".git"), { recursive: true });
  repository.git("init");
  expect(run(["check", "--verify"]).stdout).toContain("no person has trusted it");
});

test("init --verify trusts the command only for a person, and says whether it passes", () => {
  const { run } = checkedShop({ isTrusted: false });
  const { path: cwd } = makeRepository();
  const init = (command: string, env = {}) => run(["init", "--no-mcp", "--verify", command], { cwd, env }).stdout;
  expect(init("exit 0", { CLAUDECODE: "1" })).toContain("It runs only once a person has trusted it");
  expect(init("exit 0")).toContain("It is trusted, and passes now.");
  expect(init("echo red && exit 1")).toMatch(
    /in place of `exit 0`. It is trusted, but fails now.[^]*red[^]*known_to_fail/,
  );
  expect(init("exit 0", { CLAUDECODE: "1" })).toContain("Proposed, and not applied");
});
