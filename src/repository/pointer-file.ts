import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { isOnOtherShare, resolveFrom } from "./path-spelling";
import { safePath, statsOf } from "./symlinks";
import { isVault } from "./vault-folder";

/**
 * Holds the path of a vault that is not `plan/`, from the folder of this file. A host and a container share the file
 * and see the vault at different paths, so it may have a line for each.
 */
export const POINTER_FILE = ".vault-architect";
const MAX_LINES = 20;

function pointerLinesIn(folder: string): string[] {
  const pointer = join(folder, POINTER_FILE);
  const path = statsOf(pointer) && safePath(pointer, folder);
  try {
    const lines = path ? readFileSync(path, "utf8").split(/[\r\n]/) : [];
    return lines
      .map((line) => line.trim())
      .filter(Boolean)
      .slice(0, MAX_LINES);
  } catch {
    // A folder of that name.
    return [];
  }
}

/** Whether the line is one for this machine. A share is not looked at, so a line for one counts. */
function leadsToVault(folder: string, line: string): boolean {
  const path = resolveFrom(folder, line);
  return isOnOtherShare(folder, path) || isVault(path);
}

/** The line that counts here: the first that leads to a vault, or else the first. */
export function pointerLineIn(folder: string): string | undefined {
  const lines = pointerLinesIn(folder);
  return (lines.length > 1 ? lines.find((line) => leadsToVault(folder, line)) : undefined) ?? lines[0];
}

/** The lines to keep when pointing at a vault: those that lead to none here, or to another mount of the same one. */
export function linesOfOtherMachines(folder: string, vault: string): string[] {
  const { dev, ino } = statSync(vault, { bigint: true });
  const isSameFolder = (path: string): boolean => {
    const other = isOnOtherShare(folder, path) ? undefined : statSync(path, { bigint: true });
    return other?.dev === dev && other.ino === ino && ino !== 0n;
  };
  return pointerLinesIn(folder).filter(
    (line) => !leadsToVault(folder, line) || isSameFolder(resolveFrom(folder, line)),
  );
}
