import { appendFileSync } from "node:fs";
import { startShell } from "../process/shell-process";

export interface LaunchOptions {
  readonly command: string;
  readonly input: string;
  readonly env: Record<string, string>;
  readonly logFile: string;
}

export interface AgentProcess {
  /** Says how it ended, once everything that it started is gone too. */
  readonly ended: Promise<string>;
  stop(reason: string): void;
}

export function startProcess({ logFile, ...options }: LaunchOptions): AgentProcess {
  appendFileSync(logFile, "");
  const onOutput = (chunk: Buffer): void => {
    try {
      appendFileSync(logFile, chunk);
    } catch {
      // Anyone may delete the state folder, and that is no reason to lose the agent's work.
    }
  };
  const shell = startShell({ ...options, onOutput });
  return { ended: shell.ended.then(({ reason }) => reason), stop: (reason) => shell.stop(reason) };
}
