import { spawn, spawnSync, type ChildProcess } from "node:child_process";
import type { Socket } from "node:net";
import { join } from "node:path";
import { finished } from "node:stream/promises";
import { setTimeout as delay } from "node:timers/promises";
import { atExit } from "../../disk/at-exit";

const KILL_AFTER_SECONDS = 3;

/**
 * Runs its arguments in a process group that also holds a watchdog. The watchdog reads a pipe from us, so it ends
 * the group when we die, even of a signal that we can't handle.
 */
const WATCHDOG_SCRIPT = `(trap '' TERM; read _ <&3; kill -TERM 0; sleep ${KILL_AFTER_SECONDS}; kill -KILL 0) >/dev/null 2>&1 &
exec "$@" 3<&-`;

/** By its full path, since Windows would look in the repository first. */
const TASKKILL = join(process.env.SystemRoot ?? "C:\\Windows", "System32", "taskkill.exe");

export interface ShellOptions {
  readonly command: string;
  /** With these, `command` is a program, and no shell reads it or them. */
  readonly args?: readonly string[];
  readonly cwd?: string;
  readonly input?: string;
  readonly env: Record<string, string | undefined>;
  /** Gets both standard output and standard error. */
  readonly onOutput: (chunk: Buffer) => void;
}

export interface ProcessEnd {
  readonly succeeded: boolean;
  /** Such as "exited with status 1". */
  readonly reason: string;
}

export interface ShellProcess {
  /** Settles once everything that the command started is gone too. */
  readonly ended: Promise<ProcessEnd>;
  stop(reason: string): void;
  /** Lets this process exit while the command runs, which ends the command. */
  unref(): void;
}

/** Starts a shell command whose whole process tree ends with it, and with this process. */
export function startShell({ command, args, cwd, input, env, onOutput }: ShellOptions): ShellProcess {
  const options = { cwd, env: { ...process.env, ...env } };
  const child =
    process.platform === "win32"
      ? spawn(args ? command : forCmd(command, env), args ?? [], { ...options, shell: !args })
      : spawn("/bin/sh", ["-c", WATCHDOG_SCRIPT, "sh", ...(args ? [command, ...args] : ["/bin/sh", "-c", command])], {
          ...options,
          detached: true,
          stdio: Array(4).fill("pipe"),
        });
  // A command may leave its input unread.
  child.stdin?.on("error", () => undefined).end(input);

  let end!: (how: ProcessEnd) => void;
  const cause = new Promise<ProcessEnd>((resolve) => (end = resolve));
  const stop = (reason: string): void => end({ succeeded: false, reason });
  child.on("error", ({ message }) => stop(`could not be started: ${message}`));
  child.on("exit", (code, signal) =>
    end({ succeeded: code === 0, reason: signal ? `was ended by ${signal}` : `exited with status ${code}` }),
  );
  const outputs = [child.stdout, child.stderr].filter((stream) => stream !== null);
  const drained = Promise.allSettled(outputs.map((stream) => finished(stream.on("data", onOutput))));
  // Windows has no watchdog.
  const forgetExit = atExit(() => signalGroup(child, "SIGTERM"));

  const ended = cause.then(async (how) => {
    signalGroup(child, "SIGTERM");
    await Promise.race([drained, delay(KILL_AFTER_SECONDS * 1000, undefined, { ref: false })]);
    signalGroup(child, "SIGKILL");
    for (const stream of child.stdio) stream?.destroy();
    forgetExit();
    return how;
  });
  const unref = (): void => [child, ...(child.stdio as (Socket | null)[])].forEach((handle) => handle?.unref());
  return { ended, stop, unref };
}

/** Rewrites `$NAME` and `${NAME}` for our variables as `%NAME%`, so that one command serves on every system. */
function forCmd(command: string, env: ShellOptions["env"]): string {
  return command.replace(/\$(?:(\w+)|\{(\w+)\})/g, (typed, bare: string | undefined, braced: string, at: number) => {
    const name = bare ?? braced;
    if (!Object.hasOwn(env, name) || env[name] === undefined) return typed;
    // Unlike sh, cmd.exe reads a variable's value as part of the command, so a folder named "R&D" would start "D".
    const isQuoted = command.slice(0, at).split('"').length % 2 === 0;
    return isQuoted || /^[\w-]+$/.test(env[name]) ? `%${name}%` : `"%${name}%"`;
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
