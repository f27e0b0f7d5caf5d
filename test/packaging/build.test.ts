import { spawn, spawnSync } from "node:child_process";
import { cpSync, readFileSync, realpathSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { patchedCytoscape } from "../../scripts/build/patch-cytoscape.mjs";
import { BRIDGE } from "../support/bridge";
import { scratchFolder, TestVault } from "../support/vault";

const COMMITTED = "claude-plugin/bridge/vault-architect.cjs";
const SOURCES =
  "LICENSE src claude-plugin/hooks styles scripts esbuild.config.mjs tsconfig.json package.json manifest.json".split(
    " ",
  );

/** The sources in another folder, with a linked node_modules. */
function copyOfProject() {
  const copy = new TestVault(scratchFolder());
  for (const path of SOURCES) cpSync(path, join(copy.path, path), { recursive: true });
  symlinkSync(realpathSync("node_modules"), join(copy.path, "node_modules"), "junction");
  return copy;
}

test("the plugin never calls the Function constructor, which Obsidian's review refuses", () => {
  expect(readFileSync("main.js", "utf8").match(/.{0,40}\bFunction\(.{0,40}/g)).toBeNull();
});

test("a library patch that no longer matches stops the build, with its reason", () => {
  const source = readFileSync("node_modules/cytoscape/dist/cytoscape.esm.mjs", "utf8");
  expect(() => patchedCytoscape(source.replaceAll("_renderFn", "_draw"))).toThrow(/no longer matches.*idle view/);
});

test("the bridge builds to the same bytes elsewhere, and the check tells a stale copy from a fresh one", () => {
  const copy = copyOfProject().writeAll({ [COMMITTED]: readFileSync(BRIDGE) });
  const run = (script: string) => spawnSync(process.execPath, [script], { cwd: copy.path, encoding: "utf8" });
  expect(run("esbuild.config.mjs").status).toBe(0);
  expect(run("scripts/check-bridge.mjs")).toMatchObject({ status: 0, stderr: "" });

  copy.write(COMMITTED, `${copy.read(COMMITTED)}\n`);
  expect(run("scripts/check-bridge.mjs")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("npm run version"),
  });
});

test("the watch build puts the plugin into a vault with source maps, and follows code and styles", async () => {
  const [copy, vault] = [copyOfProject(), new TestVault(scratchFolder())];
  const dev = spawn(process.execPath, [resolve("scripts/dev.mjs"), vault.path], { cwd: copy.path, stdio: "ignore" });
  onTestFinished(() => void dev.kill());
  const hasBuilt = (name: string, text: string) => {
    const path = `.obsidian/plugins/vault-architect/${name}`;
    return expect.poll(() => vault.has(path) && vault.read(path).includes(text)).toBe(true);
  };
  await hasBuilt("manifest.json", '"vault-architect"');
  await hasBuilt("main.js", "//# sourceMappingURL=data:");

  copy.write("src/plugin/main.ts", `${copy.read("src/plugin/main.ts")}console.debug("edited code");\n`);
  copy.write("styles/edited.css", ".edited { color: red; }");
  await hasBuilt("main.js", '"edited code"');
  await hasBuilt("styles.css", ".edited");
});
