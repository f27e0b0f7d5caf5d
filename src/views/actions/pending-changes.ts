let pending = 0;
const listeners = new Set<(isBusy: boolean) => void>();

function add(step: number): void {
  pending += step;
  for (const listener of listeners) listener(pending > 0);
}

/** Counts a change as being saved until it settles. */
export function trackChange<T>(change: Promise<T>): Promise<T> {
  add(1);
  return change.finally(() => add(-1));
}

export function onBusyChange(listener: (isBusy: boolean) => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}
