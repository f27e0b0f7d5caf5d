import { stripVTControlCharacters } from "node:util";
import type { CommandResult } from "../../operations/checks/commands";
import { startShell, type ShellProcess } from "./shell-process";

const KEPT_OUTPUT_BYTES = 16_000;
export const MAX_TIMER_MS = 2 ** 31 - 1;

/** A list of commands that run one after another, and may outlast the call that started them. */
export class CommandRun {
  readonly finished: Promise<void>;
  isFinished = false;
  private current: ShellProcess | undefined;
  private isStopped = false;
  private waiters = 0;

  /** A command that is in `results` already is skipped. */
  constructor(
    cwd: string,
    commands: readonly string[],
    minutes: number,
    readonly results: Map<string, CommandResult>,
  ) {
    this.finished = (async () => {
      for (const command of commands)
        if (!results.has(command) && !this.isStopped) results.set(command, await this.runOne(cwd, command, minutes));
      this.isFinished = true;
    })();
  }

  /** Returns when the commands have ended, the time is up, or the caller has given up. */
  async wait(seconds = Infinity, signal?: AbortSignal): Promise<void> {
    let timer: NodeJS.Timeout | undefined;
    this.waiters++;
    await new Promise<unknown>((resolve) => {
      // This timer is also what keeps the process alive, since the commands don't.
      timer = setTimeout(resolve, Math.min(signal?.aborted ? 0 : seconds * 1_000, MAX_TIMER_MS));
      signal?.addEventListener("abort", resolve, { once: true });
      void this.finished.then(resolve);
    });
    clearTimeout(timer);
    this.waiters--;
  }

  /** Returns false, and lets it go on, if another call still waits for it. */
  stopIfUnwatched(): boolean {
    if (this.waiters > 0) return false;
    this.isStopped = true;
    this.current?.stop("was cancelled");
    return true;
  }

  private async runOne(cwd: string, command: string, minutes: number): Promise<CommandResult> {
    let tail = Buffer.alloc(0);
    const onOutput = (chunk: Buffer): void => void (tail = Buffer.concat([tail, chunk]).subarray(-KEPT_OUTPUT_BYTES));
    const shell = (this.current = startShell({ command, cwd, env: { NO_COLOR: "1" }, onOutput }));
    shell.unref();
    const overLimit = `was stopped at its time limit of ${minutes} minutes (verify_minutes in the project's note)`;
    const limit = setTimeout(() => shell.stop(overLimit), Math.min(minutes * 60_000, MAX_TIMER_MS)).unref();
    const { succeeded, reason } = await shell.ended;
    clearTimeout(limit);
    return { passed: succeeded, ending: reason, output: stripVTControlCharacters(tail.toString()) };
  }
}
