import { appendFileSync, existsSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { userFolder } from "./user-folder";

/** Holds what the user has allowed on this machine. It is in no vault or repository, so no clone can bring a copy. */
export function configFolder(): string {
  return userFolder(process.env.XDG_CONFIG_HOME, process.env.APPDATA, ".config");
}

/** The objects of a JSON Lines file. A missing file or a damaged line allows nothing. */
export function readRecords(name: string): Record<string, unknown>[] {
  const path = join(configFolder(), name);
  try {
    // Most calls find no file, and an exception would cost them more than this check.
    return existsSync(path) ? readFileSync(path, "utf8").split("\n").flatMap(recordIn) : [];
  } catch {
    return [];
  }
}

/** Appending needs no lock. The line break comes first, since an editor or a crash may have left the last line open. */
export function addRecord(name: string, record: Record<string, unknown>): void {
  mkdirSync(configFolder(), { recursive: true, mode: 0o700 });
  appendFileSync(join(configFolder(), name), `\n${JSON.stringify(record)}`);
}

function recordIn(line: string): Record<string, unknown>[] {
  try {
    return line.trim() ? [{ ...(JSON.parse(line.trim()) as object) }] : [];
  } catch {
    return [];
  }
}
