import type { ChangeSet } from "../../domain/change-set";
import type { CodeChanges } from "../../domain/life-cycle/log-events";
import type { WorkRecord } from "./work-record";

/**
 * Whose a change is. The task's log lists `own` and `likely` changes, and its checks read `doubtful` ones too. Only
 * `own` rests on evidence.
 */
export type Authorship = "own" | "likely" | "doubtful" | "other";

/** What the plan and the hooks know about who made a change, which git can't. */
export interface AuthorshipHints {
  /** Another task is under way in the same worktree. */
  readonly isWorktreeShared: boolean;
  /** `version` is that of an uncommitted file. */
  ofFile(path: string, version?: string): Authorship | undefined;
  /** Whether a commit's message names this task, or only another. */
  taskNamedIn(message: string): "this" | "another" | undefined;
  isRecordedByAnother(hash: string): boolean;
  /** The commits with which runs have lately merged tasks into their branch. It reads many logs. */
  mergedByRuns(): string[];
  /** Whether work that waits in the run's branch changes one of these files. */
  isAnyInRunBranch(paths: readonly string[]): boolean;
}

/** Work that is known from a task's log. */
export interface ListedWork extends Pick<CodeChanges, "commits" | "files"> {
  /** Its checks failed in a worktree with uncommitted changes, which may be in files that its commits change too. */
  readonly mayHaveUncommitted: boolean;
}

export interface ExpectedWork extends ListedWork {
  /** Of all the listed files, also those that the worktree is known to have had. */
  readonly allPaths: ReadonlySet<string>;
  /** When the task was first started. */
  readonly since: number;
}

/** A session that was never paused or completed, and that this machine has no record of. Nothing lists its work. */
export interface UntracedSession {
  /** Which start of the task began it, counted from 1. */
  readonly number: number;
  readonly branch?: string;
  readonly commit?: string;
  readonly since: number;
  readonly until: number;
  /** From then on its log had long been silent, so a commit needs more than its time to count. */
  readonly idleFrom: number;
}

/** Asks git for a task's work: what is already known of it, and what has been done since the checkpoint. */
export interface WorkQuery extends Pick<WorkRecord, "commits" | "edits" | "possibleCommits"> {
  /** Undefined if the task was never started. All that is uncommitted then counts. */
  readonly checkpoint?: WorkRecord["checkpoint"];
  /** When the work stopped, if no checkpoint was taken then. */
  readonly until?: number;
  /** The checkpoint is another worker's, whose commits count even if they were made in another worktree. */
  readonly isTakenOver: boolean;
  /** Its agent ended at some time since the checkpoint, so the latest moves in the worktree may be a person's. */
  readonly isInterrupted?: boolean;
  /**
   * Set if this machine has no trace of the latest start, so that what the worktree did meanwhile could be anybody's.
   * `isListed` if the log has all that was done since that start.
   */
  readonly foreignStart?: { readonly isListed: boolean };
  /** What the worktree should have, and has not been seen to. */
  readonly expected?: ExpectedWork;
  readonly untraced?: readonly UntracedSession[];
  /** The commit at the task's first start. */
  readonly firstCommit?: string;
  /** The branches on which it is known to have been worked on. */
  readonly branches: readonly string[];
  /** Those of `commits` that a run has merged. */
  readonly mergedCommits?: readonly string[];
  readonly hints: AuthorshipHints;
}

export interface Work {
  /** Oldest first, as they are now, after any rebase. */
  readonly commits: WorkRecord["commits"];
  /** The files for the log. */
  readonly files: readonly { readonly path: string; readonly isDeleted: boolean }[];
  readonly changes: ChangeSet;
  /** Whether the worktree differs from HEAD, whoever changed it. */
  readonly hasUncommitted: boolean;
  /** Where the latest commit is, or else the uncommitted work. */
  readonly branch?: string;
  /** How many of the commits the caller's worktree lacks, and a branch that has them. */
  readonly elsewhere?: { readonly commits: number; readonly branch: string };
  /** The part of the expected work that was not found, here or on one of the task's branches. */
  readonly missing?: ListedWork;
  /** The work up to now, and a new checkpoint. */
  snapshot(): Promise<Pick<WorkRecord, "commits" | "edits" | "possibleCommits" | "checkpoint">>;
}
