const MAX_PAUSE_MINUTES = 30;
/** With the usual first pause, these last about six hours, which is longer than a usage limit of five. */
const MAX_PAUSES = 16;

/**
 * Pauses a run while its agents fail at once, as they do on a usage limit. After each pause one agent tries again, and
 * each pause is twice as long as the last.
 */
export class BackOff {
  /** When the present pause ends. */
  until = 0;
  private pauses = 0;
  private successes = 0;
  /** By task, `successes` when it last failed at once. */
  private readonly failedAt = new Map<string, number>();

  constructor(private readonly firstMinutes: number) {}

  get isPaused(): boolean {
    return this.pauses > 0;
  }

  /** Where no agent has got anywhere yet, the cause is more likely the set-up than a limit, and waiting won't help. */
  get isHopeless(): boolean {
    return this.isPaused && (this.successes === 0 || this.pauses > MAX_PAUSES);
  }

  /** How many agents may be running now. */
  allowed(usual: number): number {
    return !this.isPaused ? usual : Date.now() < this.until || this.isHopeless ? 0 : 1;
  }

  /** Tasks that failed at once go last, so that the next try shows whether the cause is the task's own. */
  hasFailed(task: string): boolean {
    return this.failedAt.get(task) === this.successes;
  }

  /** An agent has got somewhere. */
  succeed(): void {
    this.successes++;
    this.pauses = 0;
  }

  /** A failure is the task's own fault if other agents have got somewhere since its last one. */
  fail(task: string): { isOwnFault: boolean } {
    const isOwnFault = (this.failedAt.get(task) ?? Infinity) < this.successes;
    this.failedAt.set(task, this.successes);
    if (!this.isPaused || Date.now() >= this.until) {
      const longest = Math.max(MAX_PAUSE_MINUTES, this.firstMinutes);
      this.until = Date.now() + Math.min(this.firstMinutes * 2 ** this.pauses++, longest) * 60_000;
    }
    return { isOwnFault };
  }
}
