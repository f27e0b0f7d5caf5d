import { watch } from "node:fs";
import { join } from "node:path";
import { machineFolder } from "./state-folder";

/** Tells of each change, until the answer is called. Undefined if there is no journal to watch. */
export function watchJournal(vault: string, onChange: () => void): (() => void) | undefined {
  try {
    const folder = join(vault, machineFolder(), "journal");
    const watcher = watch(folder, { persistent: false }, () => onChange());
    watcher.on("error", () => watcher.close());
    return () => watcher.close();
  } catch {
    return undefined;
  }
}
