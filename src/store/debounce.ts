const QUIET_MS = 11;
const MAX_QUIET_MS = 250;
const WAIT_MS = 400;
const WAIT_MS_PER_EVENT = 10;
const MAX_WAIT_MS = 5_000;

export interface Debounced {
  readonly trigger: () => void;
  /** Schedules a call with no event, for polling. Does nothing during a burst, which ends in a call anyway. */
  readonly schedule: (delay: number) => void;
  readonly stop: () => void;
}

/**
 * Calls `callback` when a burst of events pauses, or has lasted too long. The wait grows with the burst, so that one
 * edit shows at once and a branch switch causes one redraw.
 */
export function debounce(callback: () => void): Debounced {
  let timer: ReturnType<typeof setTimeout> | undefined;
  let burst: { began: number; events: number } | undefined;
  let isStopped = false;

  const schedule = (delay: number): void => {
    clearTimeout(timer);
    if (isStopped) return;
    timer = setTimeout(() => {
      burst = undefined;
      callback();
    }, delay);
  };
  return {
    trigger() {
      const events = ++(burst ??= { began: Date.now(), events: 0 }).events;
      const maxWait = Math.min(WAIT_MS + events * WAIT_MS_PER_EVENT, MAX_WAIT_MS);
      if (Date.now() - burst.began < maxWait) schedule(Math.min(QUIET_MS + events, MAX_QUIET_MS));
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
