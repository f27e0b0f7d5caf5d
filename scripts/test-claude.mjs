// Runs test/claude, which drives the real Claude Code against a scripted model. Only installing it uses the network.
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { resolve } from "node:path";

const VERSION = process.env.CLAUDE_VERSION ?? "2.1.358";
const FOLDER = resolve(`.scratch/claude-code-${VERSION}`);
/** The program itself. `@anthropic-ai/claude-code` only picks this package, in an install script. */
const PACKAGE = `@anthropic-ai/claude-code-${process.platform}-${process.arch}`;
const binary = process.env.CLAUDE_BINARY ?? `${FOLDER}/node_modules/${PACKAGE}/claude`;
/** A network namespace that has only loopback. */
const OFFLINE = ["--map-root-user", "--net", "sh", "-c", 'ip link set lo up && exec "$@"', "sh"];

if (spawnSync("unshare", [...OFFLINE, "true"]).status !== 0) {
  console.error("These tests cut Claude Code off from the network. That needs Linux, user namespaces, unshare and ip.");
  process.exit(1);
}
if (!existsSync(binary)) {
  const options = ["--prefix", FOLDER, "--ignore-scripts", "--no-audit", "--no-fund"];
  execFileSync("npm", ["install", ...options, `${PACKAGE}@${VERSION}`], { stdio: "inherit" });
}
const vitest = ["node_modules/.bin/vitest", "run", "--mode", "claude", ...process.argv.slice(2)];
const env = { ...process.env, CLAUDE_BINARY: binary };
process.exitCode = spawnSync("unshare", [...OFFLINE, ...vitest], { env, stdio: "inherit" }).status ?? 1;
