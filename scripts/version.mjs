// Brings everything to the version in package.json, and refreshes the Claude Code plugin's bridge.
// `npm version patch` runs it before it commits and tags; `npm run version` runs it alone.
import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, writeFileSync } from "node:fs";

const PLUGIN = "claude-plugin/.claude-plugin/plugin.json";
const BRIDGE = "claude-plugin/bridge/vault-architect.cjs";

const read = (path) => readFileSync(path, "utf8");
const edit = (path, from, to) => writeFileSync(path, read(path).replace(from, to));
const { version } = JSON.parse(read("package.json"));

const headings = read("CHANGELOG.md").split(/\r?\n/);
if (!headings.includes(`## ${version}`)) {
  if (!headings.includes("## Unreleased")) {
    console.error(`Say what changed under "## Unreleased" in CHANGELOG.md, then run: npm run version`);
    process.exit(1);
  }
  edit("CHANGELOG.md", /^## Unreleased/m, `## ${version}`);
}

for (const path of ["manifest.json", PLUGIN]) edit(path, /"version": "[^"]*"/, `"version": "${version}"`);
const versions = { ...JSON.parse(read("versions.json")), [version]: JSON.parse(read("manifest.json")).minAppVersion };
writeFileSync("versions.json", `${JSON.stringify(versions, undefined, 2)}\n`);

execFileSync(process.execPath, ["esbuild.config.mjs"], { stdio: "inherit" });
cpSync("dist/vault-architect.cjs", BRIDGE);

if (process.env.npm_command === "version")
  execFileSync("git", ["add", "CHANGELOG.md", "manifest.json", "versions.json", PLUGIN, BRIDGE]);
console.log(`The Obsidian plugin, the package and the Claude Code plugin are at ${version}.`);
