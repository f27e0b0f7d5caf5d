const SHORTEST_MS = 100;
const LONGEST_MS = 1_000;

/** The pause between two looks at a vault. A look that had to compare every file earns a longer one. */
export function pollDelay(lookedAt: number): Promise<void> {
  const ms = Math.min(LONGEST_MS, Math.max(SHORTEST_MS, 5 * (Date.now() - lookedAt)));
  return new Promise((resolve) => setTimeout(resolve, ms));
}
