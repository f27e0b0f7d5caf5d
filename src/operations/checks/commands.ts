export interface CommandResult {
  readonly passed: boolean;
  /** Such as "exited with status 1". */
  readonly ending: string;
  /** The end of what it printed. */
  readonly output: string;
}

export interface RunOptions {
  /** How long each command may take. */
  readonly minutes: number;
  /** How long to wait for them all. They go on after that, and the next call for the same commands joins them. */
  readonly waitSeconds?: number;
  readonly signal?: AbortSignal;
}

export interface RunResults {
  /** By command. One that has not ended is missing. */
  readonly results: ReadonlyMap<string, CommandResult>;
  /** An earlier run was given up, since files changed while nobody waited for it. */
  readonly wasRestarted: boolean;
}

/** Runs a project's `verify` commands in the caller's worktree. */
export interface Commands {
  /** Whether a person has allowed this exact text to run in this repository. */
  isTrusted(command: string): boolean;
  /** The command line with which a person allows them. */
  readonly trustCommand: string;
  /** Runs the trusted ones, one after another. One that has passed on the same files is not run again. */
  run(commands: readonly string[], options: RunOptions): Promise<RunResults>;
}
