import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { BRIDGE, environment, cli, connect } from "../support/bridge";
import { makeVault, note, scratchFolder, shop, TestVault } from "../support/vault";

const smallShop = () => makeVault(shop({ Cart: { type: "epic" } }, { id: "p-shop0000" }));

test("the tool list is small and flat", async () => {
  const { tools } = await (await connect(smallShop())).client.listTools();
  expect(tools.length).toBeLessThanOrEqual(40);
  expect(JSON.stringify(tools).length).toBeLessThanOrEqual(20_000);
  expect(JSON.stringify(tools)).not.toMatch(/anyOf|oneOf|allOf|\$ref|prefixItems|"null"|outputSchema/);
  expect(tools.filter(({ _meta }) => _meta?.["anthropic/alwaysLoad"])).toHaveLength(5);
  expect(Math.max(...tools.map(({ name }) => `vault-architect${"architect"}${name}`.length))).toBeLessThanOrEqual(49);
});

test("each tool says whether it only reads, only adds or may overwrite, and none reaches the outside", async () => {
  const { tools } = await (await connect(smallShop())).client.listTools();
  const named = (hint: string, value: boolean) =>
    tools.filter(({ annotations }) => annotations?.[hint] === value).map(({ name }) => name);
  const matching = (pattern: RegExp) => tools.map(({ name }) => name).filter((name) => pattern.test(name));
  expect(named("openWorldHint", false)).toHaveLength(tools.length);
  expect(named("readOnlyHint", true)).toEqual(matching(/^(get|list|search|reconcile|await)_/));
  expect(named("destructiveHint", true)).toEqual(expect.arrayContaining(matching(/update|delete|undo|move/)));
  expect(named("destructiveHint", false)).toEqual(
    expect.arrayContaining(matching(/^(create|add|log|start|block|pause|complete)_/)),
  );
});

test("the next generation of client works too", async () => {
  const client = new Client({ name: "test", version: "1" });
  await client.connect(
    new StdioClientTransport({
      command: process.execPath,
      args: [BRIDGE, "mcp", "--vault", smallShop().path],
      env: environment(),
    }),
  );
  const [{ tools }, result] = await Promise.all([client.listTools(), client.callTool({ name: "get_next_task" })]);
  await client.close();
  expect(tools.map(({ name }) => name)).toContain("start_task");
  expect(result.content).toEqual([{ type: "text", text: expect.stringMatching(/^Next: Cart/) }]);
});

test("a bad call says how to get it right", async () => {
  const { refusal } = await connect(smallShop());
  expect(await refusal("log_progress", { node: "Cart", message: "Hi" })).toMatch(
    /^Unknown argument "message"\. Call log_progress\(node, text, /,
  );
  expect(await refusal("log_progress", { node: "Cart" })).toMatch(/^"text" is required/);
  expect(await refusal("update_node", { node: "Cart", status: "nearly" })).toMatch(/must be one of: draft, todo/);
  expect(await refusal("get_task")).toMatch(/no tool "get_task".*get_next_task/);
});

test("a read-only server offers no way to write", async () => {
  const vault = smallShop();
  const before = vault.snapshot();
  const { client, call, refusal } = await connect(vault, { args: ["--read-only"] });
  const names = (await client.listTools()).tools.map(({ name }) => name);
  expect(names.filter((name) => !/^(get|list|search|validate|reconcile|await)_/.test(name))).toEqual([]);
  await call("validate_project", { fix: "false" });
  expect(await refusal("validate_project", { fix: "true" })).toMatch(/read-only/);
  expect(await refusal("start_task")).toMatch(/read-only/);
  expect(vault.snapshot()).toEqual(before);
});

test("the context and briefs are resources", async () => {
  const { client } = await connect(smallShop());
  const { resources } = await client.listResources();
  const textAt = async (uri: string) => ((await client.readResource({ uri })).contents[0] as { text: string }).text;
  expect(await textAt(resources[0].uri)).toMatch(/^# Shop \(p-shop0000\)/);
  expect(await textAt("architect://Shop/node/Cart")).toMatch(/^# Cart/);
  await expect(textAt("architect://Shop/node/Nothing")).rejects.toThrow(/No node/);
});

test("the bridge answers what it was sent, and exits when its client goes away", async () => {
  const vault = smallShop();
  const child = spawn(process.execPath, [BRIDGE, "mcp", "--vault", vault.path], {
    stdio: ["pipe", "ignore", "inherit"],
  });
  const params = { name: "log_progress", arguments: { node: "Cart", text: "Last words." } };
  child.stdin.end(`${JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params })}\n`);
  expect(await once(child, "exit")).toEqual([0, null]);
  expect(vault.read("Cart")).toContain("Last words.");
});

test("with no vault nothing is written until create_project", async () => {
  const cwd = scratchFolder();
  const { call, refusal } = await connect(undefined, { cwd });
  expect(await call("list_projects")).toMatch(/create_project/);
  expect(await refusal("start_task")).toMatch(/create_project/);
  await refusal("create_project", { title: "Shop", scheme: "custom" });
  expect(readdirSync(cwd)).toEqual([]);
  await call("create_project", { title: "Shop: EU", levels: ["Theme", "Step"] });
  const vault = new TestVault(join(cwd, "plan"));
  expect(vault.properties("Shop EU")).toMatchObject({
    architect: 1,
    title: "Shop: EU",
    scheme: "custom",
    levels: ["theme", "step"],
    repo: "..",
  });
  expect(await call("get_project_context")).toContain(`Vault: ${vault.path}`);
});

test("with two projects, pid is needed only when both fit", async () => {
  const vault = smallShop().writeAll({
    "Blog/About.md": note({ architect: 1 }),
    "Blog/Feed.md": note({ type: "epic" }),
  });
  const { call, refusal } = await connect(vault);
  expect(await refusal("get_next_task")).toMatch(/Pass pid.*About .* Shop \(p-shop0000\)/);
  expect(cli(vault, ["next"]).stderr).toMatch(/Pass --project .*About .* Shop/);
  expect(await call("get_next_task", { pid: "blog" })).toMatch(/^Next: Feed/);
  expect(await call("get_node", { node: "Cart" })).toMatch(/^# Cart/);
});

test("the shell runs the same operations, with JSON and exit statuses", () => {
  const vault = smallShop();
  expect(JSON.parse(cli(vault, ["next", "--json"]).stdout).task.title).toBe("Cart");
  expect(cli(undefined, ["context"], { cwd: `${vault.path}/Shop/Nodes` }).stdout).toMatch(/^# Shop/);
  expect(cli(vault, ["call", "log_progress", "-"], { input: '{"node":"Cart","text":"$(echo hi)"}' }).status).toBe(0);
  expect(vault.read("Cart")).toContain(": $(echo hi)");
  expect(cli(vault, ["call", "get_node", "{node}"])).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/JSON object/),
  });
  expect(cli(vault, ["call", "--help"]).stdout).toContain("complete_task(node, summary, evidence?");
  expect(cli(vault, ["validate"]).status).toBe(0);
  vault.edit("Cart", "type: epic", "type: epic\nassignee: @owner");
  expect(cli(vault, ["validate"])).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/Cart\.md:4: Invalid YAML/),
  });
});
