import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { hookedShop, timesIn } from "../../support/hooked-shop";
import { link, note } from "../../support/vault";
import { hookCommand, hookedAgent, pause } from "./hooked-agent";

const DENIED = /^Vault Architect denied/;

test("an edit is denied only if it adds a forbidden line, or changes a read-only file", async () => {
  const { repo } = hookedShop();
  repo.write("src/pay/windows.ts", "console\r\n.log(a);\r\nconsole.log(b);\r\n");
  const agent = await hookedAgent(repo.path);
  const [charge, legacy] = ["src/pay/charge.ts", "src/pay/legacy.ts"];
  const notebook = { notebook_path: join(repo.path, "src/pay/a.ipynb"), new_source: "console.log(1)" };
  const step = (old_string: string, new_string: string) => ({ old_string, new_string });

  await expect(await agent.edit(charge, "0;", "0;\nconsole.log(card);")).toMatchFileSnapshot("denied-edit.txt");
  expect(await agent.read(charge)).not.toContain("card numbers");
  for (const denial of [
    agent.edit(charge, "0;", "0;\nconsole.log(card);"),
    agent.edit(charge, "text that the tool finds by itself", "console.log(card)"),
    agent.edit("src/pay/windows.ts", "console\n.", "console."),
    agent.edit("src/cart/../../schema.json", "{}", "[]"),
    agent.before("Write", "src/pay/new.ts", { content: "console.log(1)" }),
    agent.before("Write", legacy, { content: `${repo.read(legacy)}console.log("old");\n` }),
    agent.before("MultiEdit", charge, { edits: [step("0", "console.x"), step(".x", ".log")] }),
    agent.hook("PreToolUse", { tool_name: "NotebookEdit", tool_input: notebook }),
    agent.subagent("a", repo.worktree("other").path).edit("schema.json", "{}", "[]"),
  ])
    expect(await denial).toMatch(DENIED);
  for (const answer of [
    agent.edit(legacy, 'console.log("old");\nexport const legacy = 0;', 'export const a = 1;\nconsole.log("old");'),
    agent.before("Write", "src/pay/windows.ts", { content: "console.log(b);\n" }),
    agent.edit(legacy, 'console.log("old");', 'if (a) {\n  console.log("old");\n}'),
    agent.edit("src/cart/total.ts", "0", "console.log(1)"),
    agent.before("Write", "schema.json", { content: "{}\n" }),
    agent.read("schema.json"),
  ])
    expect(await answer).not.toMatch(DENIED);
});

test("an edit may put back what is committed, and paste once what was cut under the same rule", async () => {
  const { repo } = hookedShop();
  repo.commit("More", { "schema.json": "a\nb\n", "src/cart/debug.ts": "console.log(1);\n" });
  const agent = await hookedAgent(repo.path);
  const write = (path: string, content: string) => agent.before("Write", path, { content });
  const old = 'console.log("old");\n';
  repo.writeAll({ "schema.json": "A\nB\n", "src/pay/legacy.ts": "", "src/cart/debug.ts": "" });
  expect(await agent.edit("schema.json", "A", "a")).not.toMatch(DENIED);
  expect(await write("schema.json", "a\nb\nc\n")).toMatch(DENIED);
  expect(await write("schema.json", "B\nA\n")).toMatch(DENIED);
  rmSync(join(repo.path, "schema.json"));
  expect(await write("schema.json", "a\nb\n")).not.toMatch(DENIED);

  expect(await write("src/pay/legacy.ts", `${old}// New.\n`)).not.toMatch(DENIED);
  expect(await write("src/pay/moved.ts", `  ${old}`)).not.toMatch(DENIED);
  expect(await write("src/pay/moved.ts", "console.log(1);\n")).toMatch(DENIED);
  repo.write("src/pay/moved.ts", old);
  expect(await write("src/pay/again.ts", old)).toMatch(DENIED);
});

test("a committed violation can be repaired by an edit, and is reported again if a later turn repeats it", async () => {
  const { repo } = hookedShop();
  const agent = await hookedAgent(repo.path);
  for (let turn = 0; turn < 2; turn++) {
    await agent.command(() => repo.commit("Break", { "schema.json": "[]\n" }));
    expect(await agent.hook("Stop")).toContain("schema.json is read-only");
    expect(await agent.edit("schema.json", "[]", "{}")).not.toMatch(DENIED);
    repo.commit("Repair", { "schema.json": "{}\n" });
    expect(await agent.hook("Stop", { stop_hook_active: true })).toBe("");
  }
});

test("the rules of the task in hand bind any file, also for a subagent that helps with it", async () => {
  const properties = { type: "requirement", applies_to: [link("Cart")], forbid: ["parseFloat"] };
  const { repo } = hookedShop({ "Shop/Requirements/No floats.md": note(properties, "Why. ".repeat(900)) });
  const agent = await hookedAgent(repo.path);
  const content = `parseFloat(${"x".repeat(500)})\n`.repeat(50);
  expect(await agent.before("Write", "new.ts", { content })).not.toMatch(DENIED);
  await agent.call("start_task");
  const denial = await agent.subagent("a").before("Write", "new.ts", { content });
  expect(denial).toMatch(DENIED);
  expect(await agent.edit("plan/Shop/Nodes/Cart.md", "src/cart/**", "nowhere")).toMatch(/change files/);
  expect(denial.length).toBeLessThanOrEqual(1_500);
});

test("a note's text may be edited, but not its status or checks", async () => {
  const agent = await hookedAgent(hookedShop().repo.path);
  const [cart, rule] = ["plan/Shop/Nodes/Cart.md", "plan/Shop/Requirements/No console output.md"];
  expect(await agent.edit(cart, "order: 1", "Status: done")).toMatch(/change status .* complete_task/);
  expect(await agent.edit("plan/Shop/Shop.md", "repo:", "verify: exit 0\nrepo:")).toMatch(/change verify/);
  expect(await agent.edit(rule, "src/pay/**", "nowhere")).toMatch(/change files .* update_requirement/);
  expect(await agent.before("Write", rule, { content: "Gone." })).toMatch(/forbid/);
  const create = (properties: object) =>
    agent.before("Write", "plan/Shop/New.md", { content: note({ ...properties }) });
  expect(await create({ type: "task", status: "done" })).toMatch(/change status/);
  expect(await create({ type: "requirement", supersedes: link("No console output") })).toMatch(/change supersedes/);
  expect(await create({ type: "task", status: "todo" })).toBe("");
  expect(await agent.edit(cart, "src/cart/**", "src/basket/**")).toBe("");
  expect(await agent.edit(cart, "Holds", "status: done\nKeeps")).toBe("");
  expect(await agent.edit(rule, "Console output", "console.log")).toBe("");
});

test("what commands broke sends the agent back once, even if it was committed or edited since", async () => {
  const { repo } = hookedShop();
  const agent = await hookedAgent(repo.path);
  await agent.hook("UserPromptSubmit", { prompt: "Go" });
  await agent.command(() => repo.commit("Debug", { "src/pay/committed.ts": "console.log(1);\n" }));
  await agent.command(() => rmSync(join(repo.path, "schema.json")));
  await agent.command(() => repo.write("src/pay/edited.ts", "console.log(2);\n"));
  await agent.edit("src/pay/edited.ts", "\n", "\n// More.\n");
  repo.edit("src/pay/edited.ts", "\n", "\n// More.\n");
  await expect(await agent.hook("Stop")).toMatchFileSnapshot("sent-back.txt");

  await agent.command(() => repo.write("src/pay/again.ts", "console.log(3);\n"));
  expect(await agent.hook("Stop", { stop_hook_active: true })).toBe("");
});

test("a person's edits before the turn or between commands don't send the agent back", async () => {
  const { repo } = hookedShop();
  const agent = await hookedAgent(repo.path);
  repo.write("src/pay/earlier.ts", "console.log(1);\n");
  await agent.hook("UserPromptSubmit", { prompt: "Go" });
  await agent.command(() => repo.edit("src/pay/earlier.ts", /^/, "// Formatted.\n"));
  repo.write("src/pay/meanwhile.ts", "console.log(2);\n");
  await agent.edit("src/pay/meanwhile.ts", "\n", "\n// More.\n");
  repo.edit("src/pay/meanwhile.ts", "\n", "\n// More.\n");
  await agent.command(() => undefined);
  // A command that the person refused never ran.
  await agent.hook("PreToolUse", { tool_name: "Bash", tool_use_id: "refused" });
  repo.write("schema.json", "[]");
  await pause();
  expect(await agent.hook("Stop")).toBe("");
});

test("a person's line stays theirs when a later command rewrites its file", async () => {
  const { repo, vault } = hookedShop();
  const agent = await hookedAgent(repo.path);
  await agent.command(() => undefined);
  repo.writeAll({ "src/pay/charge.ts": "console.log(1);\n", "schema.json": "[]" });
  const turnLog = readdirSync(vault.path, { recursive: true })
    .map(String)
    .find((path) => path.endsWith(".turn.jsonl"))!;
  await expect.poll(() => timesIn(vault.read(turnLog), '"seen"'), { timeout: 10_000 }).toBe(2);
  await agent.command(() =>
    repo.writeAll({ "src/pay/charge.ts": "  console.log(1);\nconsole.log(2);\n", "schema.json": "[]" }),
  );
  expect((await agent.hook("Stop")).match(/^- \S+/gm)).toEqual(["- src/pay/charge.ts:2:"]);
});

test("what a merge brought in, squashed or not, doesn't send the agent back", async () => {
  const { repo } = hookedShop();
  repo
    .worktree("theirs")
    .commit("Theirs", { "schema.json": "[]", "src/pay/theirs.ts": "console.log(1);\n" }, new Date(Date.now() - 60_000));
  const agent = await hookedAgent(repo.path);
  await agent.command(() => {
    repo.git("merge", "--squash", "theirs");
    repo.commit("Squash", { "src/pay/theirs.ts": "console.log(1);\nconsole.log(2);\n" });
  });
  expect((await agent.hook("Stop")).match(/^- \S+/gm)).toEqual(["- src/pay/theirs.ts:2:"]);
  repo.git("reset", "--hard", "HEAD~");
  await agent.command(() => repo.git("merge", "theirs"));
  expect(await agent.hook("Stop")).toBe("");
});

test("what a task committed in an earlier turn may be put back, also in the turn that finishes it", async () => {
  const { repo } = hookedShop();
  const agent = await hookedAgent(repo.path);
  const finish = () => agent.call("complete_task", { node: "Cart", summary: "It sums." });
  repo.commit("Before the task", { "schema.json": "{ }\n" });
  await agent.call("start_task");
  repo.commit("Break it", { "schema.json": "[]\n", "src/pay/legacy.ts": "" });
  await agent.command(() => repo.git("checkout", "HEAD~2", "schema.json"));
  expect(await agent.hook("Stop")).toContain("schema.json is read-only");
  await agent.hook("Stop", { stop_hook_active: "true" });
  repo.git("reset", "--hard");

  expect(await finish()).toContain("schema.json is read-only");
  expect(await agent.edit("schema.json", "[]", "{ }")).not.toContain("denied");
  await agent.command(() => repo.git("revert", "--no-edit", "HEAD"));
  expect(await finish()).toMatch(/^Done/);
  expect(await agent.hook("Stop")).toBe("");
});

test("the command checks a turn too, and what the agent has put right doesn't send it back", async () => {
  const { repo } = hookedShop();
  const hook = (hook_event_name: string, fields = {}) => hookCommand(repo.path, { hook_event_name, ...fields });
  hook("PreToolUse", { tool_name: "Bash" });
  repo.writeAll({ "schema.json": "[]", "src/pay/debug.ts": "console.log(1);\n" });
  hook("PostToolUseFailure", { tool_name: "Bash" });
  repo.write("src/pay/debug.ts", "");
  expect(hook("Stop").match(/^- .*/gm)).toEqual(["- schema.json is read-only"]);
});

test("a violation in a file that the agent edited is known to be its own", async () => {
  const { repo } = hookedShop();
  const agent = await hookedAgent(repo.path);
  await agent.call("start_task");
  repo.write("src/pay/charge.ts", "console.log(1);\n");
  const refusal = () => agent.call("complete_task", { node: "Cart", summary: "It sums." });
  const unsure = await refusal();
  await agent.subagent("a").hook("PostToolUse", { tool_name: "Write", tool_input: { file_path: "src/pay/charge.ts" } });
  const sure = await refusal();
  expect([unsure, sure].map((text) => [text.includes("charge.ts:1"), text.includes("revert")])).toEqual([
    [true, true],
    [true, false],
  ]);
});
