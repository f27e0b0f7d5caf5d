import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { BRIDGE, cli } from "../support/bridge";
import { makeRepository, type TestRepository } from "../support/repository";
import { claudeCode } from "./claude-code";

export const ROUTES = ["plugin", "init", "both"] as const;
export type Route = (typeof ROUTES)[number];

/** This repository as a marketplace, with the bridge as it has just been built. */
export function marketplace() {
  const repo = makeRepository();
  for (const folder of [".claude-plugin", "claude-plugin"])
    cpSync(folder, join(repo.path, folder), { recursive: true });
  cpSync(BRIDGE, join(repo.path, "claude-plugin/bridge/vault-architect.cjs"));
  return repo.path;
}

/** Claude Code in a repository, with Vault Architect installed as the manual says. */
export async function installed(route: Route, repo: TestRepository) {
  const claude = await claudeCode(repo.path);
  if (route !== "init") {
    claude.run("plugin", "marketplace", "add", marketplace());
    claude.run("plugin", "install", "vault-architect@vault-architect");
  }
  if (route !== "plugin") {
    expect(cli(undefined, ["init"], { cwd: repo.path })).toMatchObject({ status: 0 });
    repo.commit("Set up the plan");
  }
  const server = route === "init" ? "architect" : "plugin_vault-architect_architect";
  const call = (name: string, input: object) => ({ name, input });
  const at = (path: string) => join(repo.path, path);
  return {
    ...claude,
    tool: (name: string, input = {}) => call(`mcp__${server}__${name}`, input),
    bash: (command: string) => call("Bash", { command }),
    read: (path: string) => call("Read", { file_path: at(path) }),
    write: (path: string, content: string) => call("Write", { file_path: at(path), content }),
    edit: (path: string, old_string: string, new_string: string) =>
      call("Edit", { file_path: at(path), old_string, new_string }),
  };
}
