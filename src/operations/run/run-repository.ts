import type { RunBranches } from "../../domain/run/branches";
import type { Commit } from "../reconcile/git-snapshot";

/** What git says before a run, without anything being written. */
export interface RunRepository extends RunBranches {
  /** The branch that the work starts from, and is meant for. Undefined if there is none with a commit. */
  readonly trunk: string | undefined;
  /** The branch that was asked for by name, if it can't be the trunk. */
  readonly unknownTrunk?: string;
  /** The run's branch has commits that the trunk lacks. */
  readonly hasEarlierWork: boolean;
  /** The worktree in which the run's branch is checked out. */
  readonly checkedOutIn: string | undefined;
}

export interface BranchHistory {
  /** Newest first. */
  readonly commits: readonly Commit[];
  /** Older commits were not read. It is 0 if all were. */
  readonly since: number;
}

export interface RunQuery {
  /** By default the repository's usual one. */
  readonly trunk?: string;
  /** The candidates for `RunBranches.mergedCommits`. */
  readonly commits: readonly string[];
}

/** How a page of `serve` starts a run. */
export interface RunLauncher {
  /** How Claude Code would be started, if it is installed. It is the only agent that a page can start. */
  agentCommand(): string | undefined;
  /** Starts the command with these arguments, in a process that outlives this one. */
  start(args: readonly string[]): Promise<{ hasExited(): boolean }>;
}
