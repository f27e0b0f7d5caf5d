import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import { BRIDGE, environment } from "../../support/bridge";
import { TestVault } from "../../support/vault";

export const SCRIPTED_AGENT = `"${process.execPath}" "${join(import.meta.dirname, "scripted-agent.mjs")}"`;

/** The folder in which the agents run. */
export const codeOf = (vault: TestVault) => new TestVault(dirname(vault.path));

/** `workflow run` in a process of its own. */
export function startRun(vault: TestVault, command: string, ...options: string[]) {
  const child = spawn(
    process.execPath,
    [BRIDGE, "workflow", "run", "--agent-command", command, "--vault", vault.path, ...options],
    { cwd: codeOf(vault).path, env: environment() },
  );
  let output = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (chunk) => (output += chunk));
  const ended = once(child, "close").then(([status]) => ({ status, output }));
  onTestFinished(async () => {
    child.kill();
    await ended;
  });
  return { child, ended };
}

/** In a container, nobody may reap an orphan that has ended. */
export function isAlive(pid: string) {
  try {
    process.kill(Number(pid), 0);
    return process.platform !== "linux" || !/\) Z /.test(readFileSync(`/proc/${Number(pid)}/stat`, "utf8"));
  } catch {
    return false;
  }
}
