import { codeOf } from "./error-code";

const TRIES = 10;

/** Waits out Windows' passing refusals, as when a virus scanner has the file open. */
export async function withRetries<T>(work: () => T): Promise<T> {
  for (let tries = 1; ; tries++) {
    try {
      return work();
    } catch (error) {
      if (!["EPERM", "EBUSY"].includes(codeOf(error) ?? "") || tries === TRIES) throw error;
      await new Promise((resolve) => setTimeout(resolve, 10 * tries));
    }
  }
}
