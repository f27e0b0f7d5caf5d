import { clearInterval, setInterval } from "node:timers";
import { isSkippedFolder, isTracked } from "../store/storage";
import { watchFolder } from "./folder-watch";

const RECHECK_MS = 5_000;

/**
 * For a system that loses events: calls `onHint` when notes may have changed, and now and then in any case, until the
 * answer is called. It keeps one watch open, since on macOS opening or closing any drops the pending events of all.
 */
export function watchForHints(vault: string, onHint: () => void): (() => void) | undefined {
  const stopWatch = watchFolder(vault, { recursive: true }, (path, event) => {
    // A folder that is renamed takes its notes along with no event for them.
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
