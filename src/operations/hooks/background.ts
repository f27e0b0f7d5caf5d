import type { Session } from "../session";

/**
 * Runs work after the answer has been sent, while the model thinks, and after the caller's earlier work. It only saves
 * a later hook some time, so a failure is left for that hook to meet.
 */
export function inBackground(session: Session, work: () => unknown): void {
  const { state } = session;
  const answered = new Promise((resolve) => setTimeout(resolve));
  state.background = Promise.all([state.background, answered])
    .then(work)
    .catch(() => undefined);
}
