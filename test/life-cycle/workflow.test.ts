import { expect, test } from "vitest";
import { cli, connect, nextIn } from "../support/bridge";
import { makeVault, shop as files } from "../support/vault";
import { finish, openShop } from "./shop";

async function planned() {
  const shop = await openShop("- Search\n  - Index {priority: P1}");
  const { agent } = shop;
  await agent("start_workflow", { title: "Sorting", request: "Sort results.", node: "Search" });
  await agent("submit_architecture", { text: "A comparator." });
  await agent("build_hierarchy", { parent: "Search", outline: "- Sorter" });
  return shop;
}

test("a workflow blocks, and hands to its coder, only the nodes that it plans", async () => {
  const shop = await planned();
  const { agent, unattended } = shop;
  const next = async (caller: typeof agent, input = {}) => nextIn((await caller.attempt("get_next_task", input)).text);
  expect([await next(agent), await next(agent, { under: "Sorting" })]).toEqual(["Index", undefined]);
  const parts = "- Tokens\n- Accents are lost {found_in: Index}";
  expect(await shop.other("build_hierarchy", { parent: "Index", outline: parts })).not.toContain("workflow");
  await agent("advance_workflow", { event: "plan_written" });
  expect(await agent("get_node", { node: "Index" })).not.toContain("A comparator");
  Object.assign(unattended.session, { workflow: "Sorting" });
  expect(await unattended("start_task", { under: "Search" })).toMatch(/^Started: Sorter[^]*A comparator/);
  expect(await unattended("build_hierarchy", { parent: "Search", outline: "- Sort menu" })).toContain(
    "belong to the workflow",
  );
  await shop.person("build_hierarchy", { parent: "Search", outline: "- Filters" });
  expect(await agent("get_workflow")).toContain("0 of 2 tasks done");
});

test("after a request for changes, the architect reads the coder's remarks, and may go straight to tasks", async () => {
  const shop = await planned();
  const { agent, person } = shop;
  await agent("advance_workflow", { event: "plan_written" });
  await agent("log_progress", { node: "Sorter", text: "Ties are in no order." });
  await finish(shop, "Sorter");
  await agent("advance_workflow", { event: "implementation_finished", text: "Dates are not sorted." });
  await person("advance_workflow", { event: "changes_requested", text: "Sort ties by name." });
  expect(await agent("get_workflow")).toMatch(
    /Dates are not sorted[^]*Sorter: Ties are in no order[^]*go straight to tasks/,
  );
  expect(await agent.refusal("advance_workflow", { event: "plan_written" })).toContain("No task is open");
  await agent("build_hierarchy", { parent: "Search", outline: "- Tie order" });
  expect(await agent("advance_workflow", { event: "plan_written" })).toContain("now in the phase implementing");
  expect(await agent("start_task", { under: "Sorting" })).toMatch(/^Started: Tie order/);
});

test.each([{ ARCHITECT_ROLE: "coder" }, { ARCHITECT_NODE: "n-1" }])(
  "a command run with %j can't end or approve a workflow",
  async (env) => {
    const vault = makeVault({
      ...files({ Cart: { type: "task" } }),
      "Shop/Workflows/Plan/Plan.md": "---\ntype: workflow\nphase: implementing\nnode: Cart\n---\n",
    });
    const early = ["call", "advance_workflow", '{"event": "implementation_finished", "early": true}'];
    expect(cli(vault, early, { env }).stderr).toContain("only the person ends it early");
    expect(cli(vault, ["workflow", "advance", "implementation_finished"]).status).toBe(0);
    expect(cli(vault, ["workflow", "approve"], { env }).stderr).toContain("only the person approves");
    expect(await (await connect(vault, { env })).refusal("advance_workflow", { event: "approved" })).toContain(
      "only the person",
    );
    expect(cli(vault, ["workflow", "approve"]).status).toBe(0);
  },
);

test("a shell command that Claude Code runs is its agent's", async () => {
  const vault = makeVault(files({ Cart: { type: "task", body: "## Done when\n- [ ] It works" } }));
  const call = (tool: string, input: object) =>
    cli(vault, ["call", tool, JSON.stringify(input)], { env: { CLAUDECODE: "1" } });
  expect(call("update_node", { node: "Cart", status: "done" }).stderr).toContain("unticked boxes");
  await (await connect(vault, { args: ["--agent", "builder"] })).call("start_task");
  expect(call("complete_task", { node: "Cart", summary: "Built.", checked: "all" }).stdout).toMatch(/^Done/);
  expect(vault.read("Cart")).toContain("builder: completed");
});
