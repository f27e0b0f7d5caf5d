import { watch } from "node:fs";

/** Calls `onEvent` with each path that changes in a folder, until the answer is called. Undefined if it can't watch. */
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
