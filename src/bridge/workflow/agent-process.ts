import { spawn, spawnSync, type ChildProcess } from "node:child_process";
import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { finished } from "node:stream/promises";
import { setTimeout as delay } from "node:timers/promises";

const KILL_AFTER_SECONDS = 3;

/**
 * Runs `$1` in a process group that also holds a watchdog. The watchdog reads a pipe from us, so it ends the group when
 * we die, even of a signal that we can't handle.
 */
const WATCHDOG_SCRIPT = `(trap '' TERM; read _ <&3; kill -TERM 0; sleep ${KILL_AFTER_SECONDS}; kill -KILL 0) >/dev/null 2>&1 &
exec /bin/sh -c "$1" 3<&-`;

/** By its full path, since Windows would look in the repository first. */
const TASKKILL = join(process.env.SystemRoot ?? "C:\\Windows", "System32", "taskkill.exe");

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

export function startProcess({ command, input, env, logFile }: LaunchOptions): AgentProcess {
  appendFileSync(logFile, "");
  const options = { env: { ...process.env, ...env } };
  const child =
    process.platform === "win32"
      ? spawn(forCmd(command, env), { ...options, shell: true })
      : spawn("/bin/sh", ["-c", WATCHDOG_SCRIPT, "sh", command], {
          ...options,
          detached: true,
          stdio: Array(4).fill("pipe"),
        });
  // An agent that reads the prompt's file leaves its input unread.
  child.stdin?.on("error", () => undefined).end(input);

  let stop!: (reason: string) => void;
  const cause = new Promise<string>((resolve) => (stop = resolve));
  child.on("error", ({ message }) => stop(`could not be started: ${message}`));
  child.on("exit", (code, signal) => stop(signal ? `was ended by ${signal}` : `exited with status ${code}`));
  const outputs = [child.stdout, child.stderr].filter((stream) => stream !== null);
  const appendToLog = (chunk: Buffer): void => {
    try {
      appendFileSync(logFile, chunk);
    } catch {
      // Anyone may delete the state folder, and that is no reason to lose the agent's work.
    }
  };
  const drained = Promise.allSettled(outputs.map((stream) => finished(stream.on("data", appendToLog))));

  const ended = cause.then(async (reason) => {
    signalGroup(child, "SIGTERM");
    await Promise.race([drained, delay(KILL_AFTER_SECONDS * 1000, undefined, { ref: false })]);
    signalGroup(child, "SIGKILL");
    for (const stream of child.stdio) stream?.destroy();
    return reason;
  });
  return { ended, stop };
}

/** Rewrites `$NAME` and `${NAME}` for our variables as `%NAME%`, so that one command serves on every system. */
function forCmd(command: string, env: LaunchOptions["env"]): string {
  return command.replace(/\$(?:(\w+)|\{(\w+)\})/g, (typed, bare: string | undefined, braced: string, at: number) => {
    const name = bare ?? braced;
    if (!Object.hasOwn(env, name)) return typed;
    // Unlike sh, cmd.exe reads a variable's value as part of the command, so a folder named "R&D" would start "D".
    const isQuoted = command.slice(0, at).split('"').length % 2 === 0;
    return isQuoted || /^[\w-]+$/.test(env[name]!) ? `%${name}%` : `"%${name}%"`;
  });
}

function signalGroup(child: ChildProcess, signal: NodeJS.Signals): void {
  const { pid, exitCode, signalCode } = child;
  if (pid === undefined) return;
  try {
    if (process.platform !== "win32") process.kill(-pid, signal);
    // Where the whole tree can't be ended, a shell that lives on would keep the run from ending.
    else if ((exitCode ?? signalCode) === null && spawnSync(TASKKILL, ["/pid", String(pid), "/t", "/f"]).status !== 0)
      child.kill();
  } catch {
    // It is gone already.
  }
}
