import { IN_USE, isInUse } from "../store/file-text";

const TRIES = 10;

/** Waits out Windows' passing refusals, as when a virus scanner has the file open. `what` names the file for a reader. */
export async function withRetries<T>(what: string, work: () => T): Promise<T> {
  for (let tries = 1; ; tries++) {
    try {
      return work();
    } catch (error) {
      if (!isInUse(error)) throw error;
      if (tries === TRIES) throw new Error(`${what} ${IN_USE.unreadable}. ${IN_USE.fix}, and try again.`);
      await new Promise((resolve) => setTimeout(resolve, 10 * tries));
    }
  }
}
