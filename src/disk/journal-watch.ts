import { watchFolder } from "./folder-watch";

/**
 * Calls `onChange` for each change to the journal, until the answer is called. `journal` is its path in the vault, and
 * may be made later, or deleted and made again.
 */
export function watchJournal(vault: string, journal: string, onChange: () => void): (() => void) | undefined {
  if (process.platform === "linux") return watchEachLevel(vault, journal.split("/"), onChange);
  // One watch that never has to be reopened: on macOS, that would drop the pending events of Obsidian's own.
  return watchFolder(vault, { recursive: true }, (path) => {
    if (path === undefined || `${path}/`.startsWith(`${journal}/`)) onChange();
  });
}

/** Linux has no recursive watch, so each folder on the way down is watched for the next one to come or go. */
function watchEachLevel(folder: string, [next, ...rest]: string[], onChange: () => void): (() => void) | undefined {
  if (next === undefined) return watchFolder(folder, { recursive: false }, onChange);
  const watchBelow = () => watchEachLevel(`${folder}/${next}`, rest, onChange);
  const stop = watchFolder(folder, { recursive: false }, (name) => {
    if (name !== next) return;
    stopBelow?.();
    stopBelow = watchBelow();
    onChange();
  });
  let stopBelow = stop && watchBelow();
  return () => {
    stop?.();
    stopBelow?.();
  };
}
