import { execSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { TOOLS } from "../../src/operations/catalog";
import { BRIDGE } from "../support/bridge";
import { exampleVault, scratchFolder, TestVault } from "../support/vault";

const plugin = new TestVault("claude-plugin");
const prompts = plugin.paths().filter((path) => path.endsWith(".md"));

test("its prompts name only tools, arguments, commands and subagents that exist", () => {
  const text = prompts.map((path) => plugin.read(path)).join("\n");
  const words = TOOLS.flatMap((tool) => [tool.name, ...Object.keys(tool.input())]);
  const named = [...text.matchAll(/`([a-z]+_[a-z_]+)`|__architect__(\w+)/g)].map(([, word, tool]) => word ?? tool);
  expect(named).toContain("start_task");
  expect(named.filter((name) => !words.includes(name) && name !== "depends_on")).toEqual([]);
  for (const [, slash, name] of text.matchAll(/(\/?)vault-architect:([a-z-]+)/g))
    expect(prompts).toContain(`${slash ? "commands" : "agents"}/${name}.md`);
});

test("every tool's name fits Claude Code's limit, with the plugin's and the server's before it", () => {
  const [server] = Object.keys(JSON.parse(plugin.read(".mcp.json")).mcpServers);
  const prefix = JSON.parse(plugin.read(".claude-plugin/plugin.json")).name + server;
  expect(TOOLS.map(({ name }) => prefix + name).filter((name) => name.length > 49)).toEqual([]);
});

test("its session hook runs as it is written, from a folder with a space in its name", () => {
  const root = new TestVault(scratchFolder()).writeAll({ "bridge/vault-architect.cjs": readFileSync(BRIDGE) });
  const env = {
    PATH: process.env.PATH,
    ARCHITECT_SAFETY_COPY: "off",
    CLAUDE_PROJECT_DIR: join(exampleVault().path, ".."),
  };
  const { SessionStart } = JSON.parse(plugin.read("hooks/hooks.json")).hooks;
  const command = SessionStart[0].hooks[0].command.replace("${CLAUDE_PLUGIN_ROOT}", root.path);
  const input = JSON.stringify({ hook_event_name: "SessionStart", session_id: "one", source: "startup" });
  expect(execSync(command, { env, input, encoding: "utf8" })).toContain("The plan of Toolshed");
});
