import { appendFileSync } from "node:fs";
import { StringDecoder } from "node:string_decoder";
import { MAX_TIMER_MS } from "../process/command-run";
import { startShell } from "../process/shell-process";
import type { Run } from "./orchestrator";
import type { AgentStatus } from "./run-status";

/** How long an agent may keep running after its job is done. */
const GRACE_MS = 30_000;
/** What the server needs besides our own variables: the user's folders and settings, and whose commits are the agent's. */
const SERVER_VARIABLES = [
  "XDG_CONFIG_HOME",
  "XDG_DATA_HOME",
  "ARCHITECT_SAFETY_COPY",
  "ARCHITECT_SYNC_SECONDS",
  "GIT_AUTHOR_EMAIL",
  "GIT_COMMITTER_EMAIL",
];
/** If Claude Code started the run, these would tell an agent that it is inside that session, and in its folder. */
const NOT_INHERITED = { CLAUDECODE: undefined, CLAUDE_PROJECT_DIR: undefined };

/** What to start: a line for the shell, or with `args` a program. */
export interface AgentCommand {
  readonly command: string;
  readonly args?: readonly string[];
  /** Turns what it prints into text for people. */
  readonly render?: (output: string) => string;
}

export interface Launch {
  /** Part of the names of its files. */
  readonly name: string;
  readonly commandFor: (mcpConfig: string) => AgentCommand;
  readonly prompt: string;
  /** The `ARCHITECT_` variables that say what it is for. */
  readonly env: Record<string, string>;
  readonly cwd?: string;
  readonly minutes: number;
  readonly status: AgentStatus;
}

export interface AgentEnd {
  /** Such as "exited with status 1". */
  readonly reason: string;
  /** The run ended it. */
  readonly wasStopped: boolean;
  readonly seconds: number;
  /** The end of what it printed. */
  readonly output: string;
  readonly logFile: string;
}

export interface AgentProcess {
  /** Settles once everything that it started is gone too. */
  readonly ended: Promise<AgentEnd>;
  stop(reason: string): void;
  /** One that is not needed is stopped, unless it soon exits or is needed again. */
  setNeeded(isNeeded: boolean): void;
}

/** Starts an agent, which ends at its time limit and with the run. */
export function startAgent({ folder, session, signal }: Run, launch: Launch): AgentProcess {
  const { prompt, status } = launch;
  const [vault, startedAt] = [session.vaultPath as string, Date.now()];
  const name = `${new Date().toISOString().replace(/[:.]/g, "-")}-${launch.name}`;
  // A client need not pass its own environment on to a server.
  const serverEnv = { ...Object.fromEntries(SERVER_VARIABLES.map((each) => [each, process.env[each]])), ...launch.env };
  const server = { command: process.execPath, args: [__filename, "mcp", "--vault", vault], env: serverEnv };
  const mcpConfig = folder.write(`${name}.mcp.json`, JSON.stringify({ mcpServers: { architect: server } }));
  const logFile = folder.write(`${name}.log`, "");
  const env = {
    ...NOT_INHERITED,
    ...launch.env,
    ARCHITECT_VAULT: vault,
    ARCHITECT_BRIDGE: __filename,
    ARCHITECT_PROMPT_FILE: folder.write(`${name}.prompt.md`, prompt),
    ARCHITECT_MCP_CONFIG: mcpConfig,
  };

  const { render = String, ...command } = launch.commandFor(mcpConfig);
  const decoder = new StringDecoder();
  let output = "";
  const onOutput = (chunk: Buffer): void => {
    const text = render(decoder.write(chunk));
    output = (output + text).slice(-800);
    status.addOutput(text);
    try {
      appendFileSync(logFile, text);
    } catch {
      // Anyone may delete the state folder, and that is no reason to lose the agent's work.
    }
  };
  status.update({ step: "working", logFile });
  const shell = startShell({ ...command, cwd: launch.cwd, input: prompt, env, onOutput });

  let stopReason: string | undefined;
  const stop = (reason: string): void => shell.stop((stopReason ??= reason));
  const stopWithRun = (): void => stop("was stopped");
  signal.addEventListener("abort", stopWithRun);
  if (signal.aborted) stopWithRun();
  const limit = setTimeout(() => stop("passed its time limit"), Math.min(launch.minutes * 60_000, MAX_TIMER_MS));
  let grace: NodeJS.Timeout | undefined;
  const ended = shell.ended.then(({ reason }): AgentEnd => {
    for (const timer of [limit, grace]) clearTimeout(timer);
    signal.removeEventListener("abort", stopWithRun);
    const seconds = (Date.now() - startedAt) / 1_000;
    return { reason, wasStopped: reason === stopReason, seconds, output: output.trim(), logFile };
  });
  const setNeeded = (isNeeded: boolean): void => {
    if (isNeeded) clearTimeout(grace);
    grace = isNeeded ? undefined : (grace ?? setTimeout(() => stop("was no longer needed"), GRACE_MS).unref());
  };
  return { ended, stop, setNeeded };
}
