/**
 * Large enough to keep a slow storage busy, and small enough that few texts from outside the projects are in memory.
 */
const BATCH_SIZE = 256;

export async function inBatches<T, R>(
  values: readonly T[],
  fetch: (value: T) => Promise<R>,
  use: (value: T, result: R) => void,
): Promise<void> {
  for (let from = 0; from < values.length; from += BATCH_SIZE) {
    const batch = values.slice(from, from + BATCH_SIZE);
    (await Promise.all(batch.map(fetch))).forEach((result, at) => use(batch[at] as T, result));
  }
}
