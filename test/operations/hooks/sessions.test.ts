import { cpSync, readdirSync } from "node:fs";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { BRIDGE, environment } from "../../support/bridge";
import { hookedShop, SAYS } from "../../support/hooked-shop";
import { scratchFolder } from "../../support/vault";
import { hookCommand, hookedAgent } from "./hooked-agent";

const start = (cwd: string, source: string, fields = {}) =>
  hookCommand(cwd, { hook_event_name: "SessionStart", source, ...fields });

test("subagents get a task each, with their own worktrees' branches and commits", async () => {
  const { repo, vault } = hookedShop();
  const agent = await hookedAgent(repo.path);
  const [left, right] = [repo.worktree("left"), repo.worktree("right")];
  const [a, b] = [agent.subagent("a", join(left.path, "src")), agent.subagent("b", right.path)];
  expect(await a.call("start_task")).toContain("Started: Cart");
  expect(await b.call("start_task")).toContain("Started: Search");
  expect(await a.call("start_task")).toContain("Started: Cart");
  left.commit("Add the sum", { "src/cart/sum.ts": "" });
  await a.call("complete_task", { node: "Cart", summary: "It sums." });
  expect(vault.properties("Cart")).toMatchObject({ status: "done", branch: "left" });
  expect(vault.read("Cart")).toContain("Add the sum");
  expect(vault.properties("Search")).toMatchObject({ branch: "right", assignee: expect.stringMatching(/^claude-/) });
});

test("a subagent keeps the name that it gives, and another can't have it at the same time", async () => {
  const { repo, vault } = hookedShop();
  const agent = await hookedAgent(repo.path);
  await agent.subagent("a").call("start_task", { agent: "worker" });
  expect(await agent.subagent("b").call("start_task", { agent: "worker" })).toContain("Started: Search");
  expect(await agent.subagent("a").call("start_task")).toContain("Started: Cart");
  expect(vault.properties("Cart").assignee).toBe("worker");
});

test("a subagent starts with the task in hand and the decisions", async () => {
  const agent = await hookedAgent(hookedShop().repo.path);
  await agent.call("start_task");
  await expect(await agent.subagent("a").hook("SubagentStart")).toMatchFileSnapshot("subagent-start.txt");
  expect(await agent.subagent("a").hook("SubagentStart")).toBe("");
});

test("the task comes back with its last message, commits and uncommitted files, and the message goes with it", async () => {
  const { repo, vault } = hookedShop();
  const agent = await hookedAgent(repo.path);
  await agent.call("start_task");
  repo.commit("Add the sum", { "src/cart/sum.ts": "" });
  repo.write("src/cart/round.ts", "half");
  await agent.hook("Stop", { last_assistant_message: "An earlier message." });
  await agent.hook("Stop", { last_assistant_message: `It sums.\n${"Details. ".repeat(500)}\nRounding is left.` });
  await agent.subagent("compaction").hook("SubagentStop", { last_assistant_message: "A summary." });
  await agent.server.kill();

  const text = start(repo.path, "startup", { session_id: "two" });
  expect(text).toMatch(
    /interrupted.*\n.*"It sums\..*Rounding is left\."\n.*commits.*\n- \w+ Add the sum\n.*\n- src\/cart\/round.ts/,
  );
  expect(text).toContain(SAYS.cart);
  expect(Object.values(vault.snapshot()).join()).not.toContain("Rounding");

  const messages = () =>
    readdirSync(vault.path, { recursive: true }).filter((path) => /last-messages\W\w+\W\w+$/.test(String(path)));
  expect(messages()).toHaveLength(1);
  const next = await hookedAgent(repo.path);
  await next.call("start_task");
  expect(start(repo.path, "compact")).toContain("Rounding is left");
  await next.call("complete_task", { node: "Cart", summary: "It sums." });
  await next.hook("Stop", { last_assistant_message: "Done." });
  expect(messages()).toEqual([]);
});

test("after a compaction an agent gets its own task, and not that of another in the same folder", async () => {
  const { repo } = hookedShop();
  const agent = await hookedAgent(repo.path);
  await (await hookedAgent(repo.path)).server.call("start_task");
  await agent.call("start_task");
  expect(start(repo.path, "compact")).toMatch(/The task in hand is Search \(\S+\)\.\n/);
});

test("a resumed or forked session is not given the opening text again", async () => {
  const { repo } = hookedShop();
  const agent = await hookedAgent(repo.path);
  expect(start(repo.path, "startup")).toContain("The plan of Shop");
  await agent.read("src/pay/charge.ts");
  await agent.hook("Stop");
  const fork = (session_id: string, seconds_since_last_response: number) =>
    start(repo.path, "fork", { session_id, seconds_since_last_response });
  expect(fork("fork", 0)).not.toContain("The plan of Shop");
  expect(fork("fork of another", 600)).toContain("The plan of Shop");
  expect(start(repo.path, "resume")).not.toContain("The plan of Shop");
});

test("of two installed programs, one answers each start", () => {
  const { repo } = hookedShop();
  const copy = join(scratchFolder(), "copy.cjs");
  cpSync(BRIDGE, copy);
  const input = JSON.stringify({ hook_event_name: "SessionStart", session_id: "one", source: "compact" });
  const answers = (program: string) =>
    execFileSync(process.execPath, [program, "hook"], { cwd: repo.path, env: environment(), input }).length > 0;
  expect([BRIDGE, copy, copy, BRIDGE].map(answers)).toEqual([true, false, true, false]);
});
