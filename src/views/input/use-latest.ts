import { useRef } from "preact/hooks";

/** Returns a getter for the latest `value`, for a listener or a drag that outlives the render that started it. */
export function useLatest<T>(value: T): () => T {
  const latest = useRef(value);
  latest.current = value;
  return () => latest.current;
}
