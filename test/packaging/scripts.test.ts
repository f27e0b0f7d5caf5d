import { execFileSync, execSync, spawn, spawnSync } from "node:child_process";
import { cpSync, readFileSync, realpathSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { expect, onTestFinished, test } from "vitest";
import { makeRepository } from "../support/repository";
import { scratchFolder, TestVault } from "../support/vault";

const PLUGIN = "claude-plugin/.claude-plugin/plugin.json";
const json = (path: string) => JSON.parse(readFileSync(path, "utf8"));
const copy = (paths: string[], to: TestVault) =>
  paths.forEach((path) => cpSync(path, join(to.path, path), { recursive: true }));

test("the package, the manifest, the Claude Code plugin and the changelog are at one version", () => {
  const { version } = json("package.json");
  expect([json("manifest.json").version, json(PLUGIN).version]).toEqual([version, version]);
  expect(json("versions.json")[version]).toBe(json("manifest.json").minAppVersion);
  expect(readFileSync("CHANGELOG.md", "utf8")).toContain(`\n## ${version}`);
});

test("npm version moves them all, and commits them with a new bridge under the bare version's tag", () => {
  const repo = makeRepository({
    "CHANGELOG.md": "# Changelog\n\n## Unreleased\n\n- More\n",
    ".gitignore": "node_modules\ndist\n/main.js\n/styles.css\n",
  });
  copy(
    [
      "LICENSE",
      "src",
      "claude-plugin/hooks",
      "styles",
      "scripts",
      "esbuild.config.mjs",
      "tsconfig.json",
      "package.json",
      ".npmrc",
      "manifest.json",
      "versions.json",
      PLUGIN,
    ],
    repo,
  );
  symlinkSync(realpathSync("node_modules"), join(repo.path, "node_modules"), "junction");
  repo.git("config", "user.name", "Test");
  repo.git("config", "user.email", "test@example.com");
  repo.commit("The project");
  execSync("npm version 98.7.6", {
    cwd: repo.path,
    env: { PATH: process.env.PATH, GOGC: process.env.GOGC, HOME: scratchFolder(), npm_config_update_notifier: "false" },
  });

  expect([repo.git("status", "--short"), repo.git("describe")]).toEqual(["", "98.7.6"]);
  for (const path of ["manifest.json", "versions.json", PLUGIN, "CHANGELOG.md"])
    expect(repo.read(path)).toContain("98.7.6");
  const bridge = join(repo.path, "claude-plugin/bridge/vault-architect.cjs");
  expect(execFileSync(process.execPath, [bridge, "--version"], { encoding: "utf8" })).toBe("98.7.6\n");
});

test("the package needs nothing else, and is under 5 MB", () => {
  const { bin, files, dependencies } = json("package.json");
  expect([files, dependencies]).toEqual([Object.values(bin), undefined]);
  expect(statSync(files[0]).size).toBeLessThan(4_900_000);
});

test("a global install from git that npm would leave broken stops, and names the option that it needs", () => {
  const env = { _PACOTE_NO_PREPARE_: "git+file:///clone", npm_config_global: "true" };
  const result = spawnSync(process.execPath, ["scripts/prepare.mjs"], { env, encoding: "utf8" });
  expect(result).toMatchObject({ status: 1, stderr: expect.stringContaining("--install-links") });
});

test("the demo serves a copy of the example vault with the plugin, and prints a server that works on it", async () => {
  const folder = new TestVault(scratchFolder());
  copy(["dist", "example-vault", "scripts/demo.mjs"], folder);
  const demo = spawn(process.execPath, ["scripts/demo.mjs"], {
    cwd: folder.path,
    stdio: ["ignore", "pipe", "inherit"],
  });
  onTestFinished(() => void demo.kill());
  const printed: string[] = [];
  for await (const line of createInterface(demo.stdout)) if (printed.push(line) && line.startsWith("http")) break;

  expect((await fetch(printed.at(-1)!)).status).toBe(200);
  expect(folder.has(".demo/.obsidian/plugins/vault-architect/main.js")).toBe(true);
  const first = printed.findIndex((line) => line.startsWith("{"));
  const [bridge, , ...vault] = JSON.parse(printed.slice(first, first + 5).join("")).mcpServers.architect.args;
  expect(execFileSync(process.execPath, [bridge, "validate", ...vault], { encoding: "utf8" })).toContain(
    "Toolshed: 45 nodes",
  );
});
