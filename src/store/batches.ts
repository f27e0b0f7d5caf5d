/** Enough to keep a slow storage busy, and few enough that other people's notes are soon let go. */
const BATCH = 256;

export async function inBatches<T, R>(
  values: readonly T[],
  fetch: (value: T) => Promise<R>,
  use: (value: T, result: R) => void,
): Promise<void> {
  for (let from = 0; from < values.length; from += BATCH) {
    const batch = values.slice(from, from + BATCH);
    (await Promise.all(batch.map(fetch))).forEach((result, at) => use(batch[at] as T, result));
  }
}
