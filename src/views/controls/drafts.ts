import { useLayoutEffect, useReducer } from "preact/hooks";
import type { Host } from "../host";
import { useLatest } from "../input/use-latest";

const listeners = new Set<() => void>();

/** A list of what was typed, from this device's local storage. */
export function loadDrafts<T>(host: Host, key: string): T[] {
  return JSON.parse(host.loadLocal(key) ?? "[]") as T[];
}

export function saveDrafts(host: Host, key: string, drafts: readonly unknown[]): void {
  host.saveLocal(key, JSON.stringify(drafts));
  for (const listener of listeners) listener();
}

/** What `read` finds among the drafts. Draws again when another view, or another tab, changes that. */
export function useDrafts<T>(read: () => T): T {
  const [, redraw] = useReducer((count: number) => count + 1, 0);
  const shown = read();
  const isStale = useLatest(() => JSON.stringify(read()) !== JSON.stringify(shown));
  useLayoutEffect(() => {
    const listener = (): void => void (isStale()() && redraw(0));
    listeners.add(listener);
    window.addEventListener("storage", listener);
    return () => {
      listeners.delete(listener);
      window.removeEventListener("storage", listener);
    };
  }, []);
  return shown;
}
