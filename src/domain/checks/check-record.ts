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

/** What a completion's log entry says about its checks. It never holds a command's output, since notes are shared. */
export interface CheckRecord {
  readonly outcome: CheckOutcome;
  readonly commit?: string;
  /** The worktree differed from `commit`. */
  readonly hasUncommitted: boolean;
  readonly results: readonly CheckResult[];
}
