import type { Violation } from "../checks/violations";
import type { SavedEdit } from "../work/work-record";

/** A task's work up to one of its completions. */
export interface Attempt {
  /** Hashes, oldest first. */
  readonly commits: readonly string[];
  /** What it left uncommitted, if it was done on this machine. */
  readonly edits: readonly SavedEdit[];
}

export interface DiffQuery extends Attempt {
  /** Where the uncommitted edits were made. */
  readonly worktree?: string;
  /** To get only what has changed since this attempt. */
  readonly since?: Attempt;
}

export interface Hunk {
  /** The number of its first line, in the old file and in the new. */
  readonly before: number;
  readonly after: number;
  /** Each begins with "+", "-" or a space, as in a patch. */
  readonly lines: readonly string[];
}

/** Why a file's hunks are not simply all that the task did to it. */
export type DiffCaveat =
  "unavailable" | "no-text" | "too-long" | "edited-later" | "in-parts" | "doubtful" | "lines-gone";

export interface FileDiff {
  readonly path: string;
  readonly kind: "added" | "edited" | "deleted" | "renamed";
  readonly renamedFrom?: string;
  readonly added: number;
  readonly removed: number;
  readonly hunks: readonly Hunk[];
  readonly caveats: readonly DiffCaveat[];
  /** The rules that it breaks, as they read now. */
  readonly violations?: readonly Violation[];
}

export interface TaskDiff {
  /** By path. */
  readonly files: readonly FileDiff[];
  /** How many of the commits this clone lacks. */
  readonly missingCommits: number;
  /** It lacks commits of the attempt to compare with, so `files` has all the changes. */
  readonly lacksEarlier?: boolean;
  /** The latest attempt was a run's. */
  readonly isFromRun?: boolean;
}
