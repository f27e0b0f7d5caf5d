const SLICE_MS = 10;

type SetTimer = (done: () => void, ms: number) => unknown;

/**
 * For long work, which in Obsidian runs on the thread that draws. Await the result between its steps: it pauses once a
 * slice of time is used up.
 */
export function timeSlices(setTimer: SetTimer = setTimeout): () => Promise<void> | undefined {
  let sliceEnd = performance.now() + SLICE_MS;
  const pause = async (): Promise<void> => {
    await new Promise<void>((resolve) => setTimer(resolve, 0));
    sliceEnd = performance.now() + SLICE_MS;
  };
  return () => (performance.now() < sliceEnd ? undefined : pause());
}

export async function forEachInSlices<T>(
  values: Iterable<T>,
  visit: (value: T) => unknown,
  setTimer?: SetTimer,
): Promise<void> {
  const pauseIfDue = timeSlices(setTimer);
  for (const value of values) {
    visit(value);
    const pause = pauseIfDue();
    if (pause) await pause;
  }
}
