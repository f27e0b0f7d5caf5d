/** `unverified` means that nothing failed, but some check could not be made. */
export const CHECK_OUTCOMES = ["passed", "failed", "unverified", "none"] as const;
export type CheckOutcome = (typeof CHECK_OUTCOMES)[number];

export const CHECK_RESULTS = ["passed", "failed", "known-to-fail", "unverified"] as const;

export interface CheckResult {
  readonly result: (typeof CHECK_RESULTS)[number];
  /** A command's text, or else one line that names a rule or a problem. */
  readonly name: string;
  readonly isCommand: boolean;
}

/** Stands for one check as it was made, so that one which is added or tightened later can be told from it. */
export interface CheckStamp {
  /** A digest of the check. */
  readonly id: string;
  /** In hexadecimal, a bit for each of the work's logged files that it did not bind. */
  readonly skipped: string;
}

/** What a completion's log entry says about its checks. It never holds a command's output, since notes are shared. */
export interface CheckRecord {
  readonly outcome: CheckOutcome;
  readonly commit?: string;
  /** The worktree differed from `commit`. */
  readonly hasUncommitted: boolean;
  readonly results: readonly CheckResult[];
  /** Missing where an earlier release wrote the entry. */
  readonly stamps?: readonly CheckStamp[];
}

/** For work that faced no check, so that the plan's first one is known to have come later. */
export const NO_CHECKS: CheckRecord = { outcome: "none", hasUncommitted: false, results: [], stamps: [] };
