import { spawn } from "node:child_process";
import { dirname } from "node:path";
import { createInterface } from "node:readline";
import { onTestFinished } from "vitest";
import { BRIDGE } from "./bridge";
import type { TestVault } from "./vault";

/** `vault-architect serve` in a process of its own, until the test ends. */
export async function startServe(vault: TestVault) {
  const child = spawn(process.execPath, [BRIDGE, "serve", "--vault", vault.path], {
    cwd: dirname(vault.path),
    stdio: ["ignore", "pipe", "inherit"],
  });
  onTestFinished(() => void child.kill());
  for await (const line of createInterface(child.stdout)) {
    if (line.startsWith("http://")) return { url: line, child };
  }
  throw new Error("serve ended without printing its address");
}
