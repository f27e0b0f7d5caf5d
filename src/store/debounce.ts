const QUIET_MS = 11;
const LONGEST_QUIET_MS = 250;
const WAIT_MS = 400;
const WAIT_MS_PER_EVENT = 10;
const LONGEST_WAIT_MS = 5_000;

export interface Debounced {
  readonly trigger: () => void;
  /** For when events can't be relied on. Does nothing while a look is due anyway. */
  readonly schedule: (delay: number) => void;
  readonly stop: () => void;
}

/**
 * Calls `look` once a burst of events pauses, or has gone on for long. A larger burst is given longer, so that one edit
 * shows at once and a branch switch in one redraw.
 */
export function debounce(look: () => void): Debounced {
  let timer: ReturnType<typeof setTimeout> | undefined;
  let burst: { began: number; events: number } | undefined;
  let isStopped = false;

  const schedule = (delay: number): void => {
    clearTimeout(timer);
    if (isStopped) return;
    timer = setTimeout(() => {
      burst = undefined;
      look();
    }, delay);
  };
  return {
    trigger() {
      const events = ++(burst ??= { began: Date.now(), events: 0 }).events;
      const patience = Math.min(WAIT_MS + events * WAIT_MS_PER_EVENT, LONGEST_WAIT_MS);
      if (Date.now() - burst.began < patience) schedule(Math.min(QUIET_MS + events, LONGEST_QUIET_MS));
    },
    schedule(delay) {
      if (!burst) schedule(delay);
    },
    stop() {
      isStopped = true;
      clearTimeout(timer);
    },
  };
}
