import { spawn } from "node:child_process";
import { once } from "node:events";
import type { RunLauncher } from "../../operations/run/run-repository";
import type { Location } from "../../repository/locate-vault";
import { claudeCommandLine } from "./claude-code";

export function launcherAt({ vault, code, isVaultNamed }: Location): RunLauncher {
  return {
    agentCommand: claudeCommandLine,
    async start(args) {
      const all = [__filename, ...args, ...(isVaultNamed ? ["--vault", vault] : [])];
      // It says how it goes in its record.
      const child = spawn(process.execPath, all, { cwd: code, detached: true, stdio: "ignore", windowsHide: true });
      child.unref();
      await once(child, "spawn");
      return { hasExited: () => child.exitCode !== null || child.signalCode !== null };
    },
  };
}
