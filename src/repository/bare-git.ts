import { clearTimeout, setTimeout } from "node:timers";
import { atExit } from "../disk/at-exit";
import { NO_PROMPTS, processOptions, settingArguments, SETTINGS, type Environment } from "./git-process";

const MAX_ERROR_CHUNKS = 100;

/** How a command may reach a remote. */
export interface Transport {
  /** Passed in the environment, since a command line can be read by other users and these may hold a token. */
  readonly settings: readonly (readonly [name: string, value: string])[];
  /** Without a limit, git may ask for a password at the terminal. */
  readonly timeoutMs: number | undefined;
}

export interface GitOutcome {
  /** Undefined if it failed. */
  readonly output?: Buffer;
  readonly errorText: string;
  readonly isTimedOut?: boolean;
}

/** Runs git in a bare repository that we made ourselves, outside any clone. Only with `transport` can it connect. */
export async function bareGit(
  repository: string,
  args: readonly string[],
  { input, transport }: { input?: string | Buffer; transport?: Transport } = {},
): Promise<GitOutcome> {
  const { spawn } = await import("node:child_process");
  const timeoutMs = transport?.timeoutMs;
  // In a session of its own, ssh has no terminal to ask at, and git's helpers can be ended with it.
  const detached = timeoutMs !== undefined && process.platform !== "win32";
  const child = spawn("git", [`--git-dir=${repository}`, ...settingArguments(SETTINGS), ...args], {
    ...processOptions(transport && transportEnvironment(transport)),
    detached,
  });
  const [output, errors]: [Buffer[], Buffer[]] = [[], []];
  child.stdout.on("data", (chunk: Buffer) => output.push(chunk));
  child.stderr.on("data", (chunk: Buffer) => errors.length < MAX_ERROR_CHUNKS && errors.push(chunk));
  child.stdin.on("error", () => undefined).end(input);

  const stop = (): void => {
    try {
      if (detached) process.kill(-child.pid!, "SIGTERM");
      else child.kill();
    } catch {
      // It is gone already.
    }
    // A helper that outlives git would keep these open, and this process with them.
    for (const stream of [child.stdout, child.stderr]) stream.destroy();
  };
  return new Promise((resolve) => {
    const giveUp = (): void => {
      stop();
      end({ errorText: `There was no answer within ${Math.round(timeoutMs! / 1000)} s.`, isTimedOut: true });
    };
    const timer = timeoutMs === undefined ? undefined : setTimeout(giveUp, timeoutMs);
    const forgetExit = detached ? atExit(stop) : undefined;
    const end = (outcome: GitOutcome): void => {
      clearTimeout(timer);
      forgetExit?.();
      resolve(outcome);
    };
    child.on("error", ({ message }) => end({ errorText: `Git could not be started: ${message}` }));
    child.on("close", (status) =>
      end({ output: status === 0 ? Buffer.concat(output) : undefined, errorText: Buffer.concat(errors).toString() }),
    );
  });
}

function transportEnvironment({ settings, timeoutMs }: Transport): Environment {
  const inherited = Number(process.env.GIT_CONFIG_COUNT) || 0;
  const entries = settings.flatMap(([name, value], at): [string, string][] => [
    [`GIT_CONFIG_KEY_${inherited + at}`, name],
    [`GIT_CONFIG_VALUE_${inherited + at}`, value],
  ]);
  return {
    ...Object.fromEntries(entries),
    GIT_CONFIG_COUNT: String(inherited + settings.length),
    GIT_ALLOW_PROTOCOL: process.env.GIT_ALLOW_PROTOCOL,
    ...(timeoutMs !== undefined && NO_PROMPTS),
  };
}
