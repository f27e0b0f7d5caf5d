import type { Session } from "../session";

const MIN_PAUSE_MS = 500;
/** The pause is this many times as long as the work took, so that a large repository is not kept busy. */
const PAUSE_PER_WORK = 10;
/** No hook tells of a turn that a person interrupts. */
const MAX_POLLING_MS = 120_000;

/** Repeats work for a while, in place of what the caller repeated before. A failure ends it. Only a server does this. */
export function poll({ state, caller }: Session, work: (signal: AbortSignal) => Promise<void>): void {
  if (caller.process === undefined) return;
  state.stopPolling?.();
  const controller = new AbortController();
  state.stopPolling = () => controller.abort();
  const end = Date.now() + MAX_POLLING_MS;
  const repeat = async (): Promise<void> => {
    for (let workMs = 0; Date.now() < end;) {
      const pauseMs = Math.max(MIN_PAUSE_MS, workMs * PAUSE_PER_WORK);
      // The timer must not keep the server alive after its agent has gone.
      await new Promise((resolve) => setTimeout(resolve, pauseMs).unref());
      if (controller.signal.aborted) return;
      const start = Date.now();
      await work(controller.signal);
      workMs = Date.now() - start;
    }
  };
  repeat().catch(() => undefined);
}
