const MIN_DELAY_MS = 100;
const MAX_DELAY_MS = 1_000;

/** The pause between two looks at a vault. A look that had to compare every file earns a longer one. */
export function pollDelay(polledAt: number): Promise<void> {
  const ms = Math.min(MAX_DELAY_MS, Math.max(MIN_DELAY_MS, 5 * (Date.now() - polledAt)));
  return new Promise((resolve) => setTimeout(resolve, ms));
}
