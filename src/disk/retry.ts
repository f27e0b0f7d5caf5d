import { IN_USE, isInUse } from "../store/file-text";

const MAX_TRIES = 10;

/** Retries while Windows reports a file as in use, as during a virus scan. `what` names the file in the error. */
export async function withRetries<T>(what: string, work: () => T): Promise<T> {
  for (let tries = 1; ; tries++) {
    try {
      return work();
    } catch (error) {
      if (!isInUse(error)) throw error;
      if (tries === MAX_TRIES) throw new Error(`${what} ${IN_USE.unreadable}. ${IN_USE.fix}, and try again.`);
      await new Promise((resolve) => setTimeout(resolve, 10 * tries));
    }
  }
}
