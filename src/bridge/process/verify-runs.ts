import { Refusal } from "../../domain/refusal";
import type { CommandResult, RunOptions, RunResults } from "../../operations/checks/commands";
import type { Code } from "../../operations/session";
import { CommandRun } from "./command-run";

interface OpenRun {
  readonly run: CommandRun;
  /** The worktree's fingerprint at the start. */
  readonly startedOn: string | undefined;
  /** The fingerprint when a call last stopped waiting. What changed until then, the commands wrote themselves. */
  lastSeen: string | undefined;
}

/** By worktree and commands. All callers share these, since the result depends only on the files. */
const openRuns = new Map<string, OpenRun>();
/** The fingerprint on which a command last passed, by worktree and command. */
const passes = new Map<string, string>();

const EARLIER_PASS: CommandResult = { passed: true, ending: "passed earlier on the same files", output: "" };

/** Starts the commands, or joins the run of them that an earlier call left. */
export async function runCommands(
  code: Pick<Code, "root" | "fingerprint">,
  commands: readonly string[],
  options: RunOptions,
): Promise<RunResults> {
  const keyOf = (...parts: string[]): string => JSON.stringify([code.root, ...parts]);
  const key = keyOf(...commands);
  const fingerprint = await code.fingerprint();
  const earlier = openRuns.get(key);
  let open = earlier && isCurrent(earlier, fingerprint) ? earlier : undefined;
  if (!open) {
    earlier?.run.stopIfUnwatched();
    const passed = commands.filter((command) => fingerprint && passes.get(keyOf(command)) === fingerprint);
    const results = new Map(passed.map((command) => [command, EARLIER_PASS]));
    const run = new CommandRun(code.root, commands, options.minutes, results);
    openRuns.set(key, (open = { run, startedOn: fingerprint, lastSeen: fingerprint }));
  }
  const { run, startedOn } = open;
  const close = (): unknown => openRuns.get(key) === open && openRuns.delete(key);

  await run.wait(options.waitSeconds, options.signal);
  if (options.signal?.aborted) {
    if (run.stopIfUnwatched()) close();
    throw new Refusal("stale", "The call was cancelled while its checks ran.");
  }
  const [results, isFinished] = [new Map(run.results), run.isFinished];
  if (isFinished) close();
  if (![...results.values()].every((result) => result === EARLIER_PASS) || !isFinished)
    open.lastSeen = await code.fingerprint();
  if (startedOn !== undefined && open.lastSeen === startedOn)
    for (const [command, { passed }] of results) if (passed) passes.set(keyOf(command), startedOn);
  return { results, wasRestarted: earlier !== undefined && earlier !== open };
}

/** Outside git there is no fingerprint to say that a finished run's files are still the same. */
function isCurrent({ run, lastSeen }: OpenRun, fingerprint: string | undefined): boolean {
  return fingerprint === undefined ? !run.isFinished : lastSeen === fingerprint;
}
