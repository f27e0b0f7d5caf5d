import { watch } from "node:fs";
import { clearInterval, setInterval } from "node:timers";
import { isSkippedFolder, isTracked } from "../store/storage";

const RECHECK_MS = 5_000;

/** Calls `onEvent` with each path that changes in a folder, until the returned function is called. Undefined if it can't watch. */
export function watchFolder(
  folder: string,
  { recursive }: { recursive: boolean },
  onEvent: (path: string | undefined, event: string) => void,
): (() => void) | undefined {
  try {
    const watcher = watch(folder, { persistent: false, recursive }, (event, name) =>
      // Windows gives no name when it has dropped events.
      onEvent(name?.replaceAll("\\", "/"), event),
    );
    watcher.on("error", () => watcher.close());
    return () => watcher.close();
  } catch {
    return undefined;
  }
}

/**
 * For systems that lose events: calls `onHint` when notes may have changed, and every few seconds anyway. Returns a
 * function that stops it. It uses one watch throughout, since on macOS opening or closing a watch drops the pending
 * events of all the others.
 */
export function watchForHints(vault: string, onHint: () => void): (() => void) | undefined {
  const stopWatch = watchFolder(vault, { recursive: true }, (path, event) => {
    // When a folder is renamed, the notes in it get no events of their own.
    if (path === undefined || isTracked(path) || (event === "rename" && !path.split("/").some(isSkippedFolder)))
      onHint();
  });
  if (!stopWatch) return undefined;
  const timer = setInterval(onHint, RECHECK_MS).unref();
  return () => {
    clearInterval(timer);
    stopWatch();
  };
}
