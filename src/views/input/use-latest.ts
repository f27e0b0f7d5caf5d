import { useRef } from "preact/hooks";

/** For a listener or a drag that outlives the render that began it. */
export function useLatest<T>(value: T): () => T {
  const latest = useRef(value);
  latest.current = value;
  return () => latest.current;
}
