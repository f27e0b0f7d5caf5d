import { join } from "node:path";
import { expect, test } from "vitest";
import { cli, connect, nextIn } from "../support/bridge";
import { makeRepository } from "../support/repository";
import { link, shop, TestVault } from "../support/vault";
import { branchWithManyChanges } from "./branches";

const FEATURE = shop({
  Checkout: { type: "feature" },
  Cart: { parent: link("Checkout") },
  Payment: { parent: link("Checkout") },
});

function cloned() {
  const ours = makeRepository(FEATURE);
  const theirs = ours.clone();
  const merge = () => {
    for (const clone of [ours, theirs]) clone.commit("Work");
    ours.git("pull", "--no-rebase", "--no-edit", theirs.path, "main");
  };
  return { ours, theirs, merge };
}

test("agents in linked worktrees claim in one plan, and each records its own commits", async () => {
  const main = makeRepository();
  const vault = new TestVault(join(main.path, "plan")).writeAll(FEATURE);
  main.commit("Plan");
  const agents = await Promise.all(
    ["one", "two"].map(async (branch) => {
      const worktree = main.worktree(branch);
      return { branch, worktree, ...(await connect(undefined, { cwd: worktree.path })) };
    }),
  );
  for (const agent of agents) await agent.call("start_task");
  for (const [at, node] of ["Cart", "Payment"].entries()) {
    const { branch, worktree, call } = agents[at];
    worktree.commit(`Work of ${branch}`, { [`${branch}.ts`]: "" });
    await call("complete_task", { node, summary: "It works." });
    expect(vault.properties(node)).toMatchObject({ status: "done", branch });
    expect(vault.read(node).match(/Work of \w+|\w+\.ts/g)).toEqual([`Work of ${branch}`, `${branch}.ts`]);
    expect(new TestVault(join(worktree.path, "plan")).snapshot()).toEqual(FEATURE);
  }
  expect(vault.properties("Checkout").status).toBe("done");
});

test("two clones that finish different tasks of one feature merge cleanly, and the feature is done", async () => {
  const { ours, theirs, merge } = cloned();
  const [first, second] = await Promise.all([connect(ours), connect(theirs)]);
  for (const [agent, node] of [[first, "Cart"] as const, [second, "Payment"] as const]) {
    await agent.call("start_task", { node });
    await agent.call("complete_task", { node, summary: "It works." });
  }
  merge();
  expect(ours.git("ls-files")).not.toContain(".architect");
  expect(await first.call("get_next_task")).toMatch(/All of the work is finished/);
  expect(await first.call("validate_project", { fix: true })).toMatch(/no problems/);
  expect(ours.properties("Checkout").status).toBe("done");
});

test("two branches that each add nodes merge with no shared id, and a deleted id is not used again", async () => {
  const { ours, theirs, merge } = cloned();
  const [first, second] = await Promise.all([connect(ours), connect(theirs)]);
  const outline = (name: string) => Array.from({ length: 50 }, (_, at) => `- ${name} ${at}`).join("\n");
  await first.call("build_hierarchy", { parent: "Checkout", outline: outline("Coupon") });
  await second.call("build_hierarchy", { parent: "Checkout", outline: outline("Refund") });
  merge();
  expect(await first.call("validate_project")).toMatch(/103 nodes, no problems/);

  const { id } = ours.properties("Coupon 0");
  await first.call("delete_node", { node: id });
  await first.call("build_hierarchy", { parent: "Checkout", outline: "- Coupon 0" });
  expect(ours.properties("Coupon 0").id).not.toBe(id);
});

test("a real conflict is a problem with its line, is never overwritten, and holds up nothing else", async () => {
  const { ours, theirs, merge } = cloned();
  cli(ours, ["call", "update_node", '{"node": "Cart", "status": "draft"}']);
  cli(theirs, ["call", "update_node", '{"node": "Cart", "status": "cancelled"}']);
  expect(merge).toThrow();
  const conflicted = ours.read("Cart");
  const agent = await connect(ours);
  expect(await agent.call("validate_project")).toMatch(/Cart\.md:4: It has git conflict markers/);
  expect(await agent.refusal("log_progress", { node: "Cart", text: "More." })).toMatch(/repaired by hand/);
  expect(await agent.call("start_task")).toMatch(/^Started: Payment/);
  expect(ours.read("Cart")).toBe(conflicted);
});

test("a branch switch that changes 1,000 notes shows in the very next call", async () => {
  const vault = branchWithManyChanges();
  const agent = await connect(vault);
  for (const [branch, next] of [
    ["main", "Task 0"],
    ["later", "Last task"],
    ["main", "Task 0"],
  ]) {
    vault.git("switch", branch);
    expect(nextIn(await agent.call("get_next_task"))).toBe(next);
  }
  expect(vault.git("status", "--porcelain")).toBe("");
});

test("a worktree inside the vault is not a second copy of the plan", async () => {
  const vault = makeRepository(FEATURE);
  const agent = await connect(vault);
  await agent.call("get_next_task");
  vault.git("worktree", "add", "copy");
  expect((await agent.call("list_projects")).match(/Shop \(/g)).toHaveLength(1);
});

test("the plan and its decisions stay when a code branch is abandoned", async () => {
  const code = makeRepository();
  const agent = await connect(undefined, { cwd: code.path });
  await agent.call("create_project", { title: "Shop" });
  code.commit("Set up");
  code.git("switch", "-c", "attempt");
  await agent.call("add_requirement", { kind: "CON", title: "Whole cents", text: "Money is integers." });
  code.commit("Try");
  code.git("switch", "main");
  code.git("branch", "-D", "attempt");
  expect(await agent.call("get_requirements")).toContain("Whole cents");
});
