const MIN_DELAY_MS = 100;
const MAX_DELAY_MS = 1_000;

/** The pause between two polls of a vault. It is longer after a slow poll. */
export function pollDelay(polledAt: number): Promise<void> {
  const ms = Math.min(MAX_DELAY_MS, Math.max(MIN_DELAY_MS, 5 * (Date.now() - polledAt)));
  return new Promise((resolve) => setTimeout(resolve, ms));
}
