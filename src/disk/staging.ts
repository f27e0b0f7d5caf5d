import { accessSync, closeSync, openSync, renameSync, rmSync, writeFileSync, type Stats } from "node:fs";
import { basename, dirname } from "node:path";
import { randomText } from "../domain/ids";
import { folderOf, joinPath } from "../domain/paths";
import { codeOf } from "./error-code";
import { namesIn } from "./folder-names";
import { copyOwner, inheritOwnerOf, makeFolder } from "./ownership";
import { readFile } from "./read-file";
import { inStateFolder } from "./state-folder";
import { hasLinkAbove, isLink, resolvePath } from "./vault-path";

// A note's new text is written to the staging folder, and then renamed over the note. Whoever takes the lock first
// empties that folder. So a process that was paused and lost the lock has nothing left to rename when it resumes.

const EVICTED = ".evicted";
const POINTER = ".beside";

export function stagingFolder(vault: string): string {
  return inStateFolder(vault, "staged", (folder) => (accessSync(folder), folder));
}

/**
 * Returns the open descriptor. The file gets its owner from `like`: the stats of the file that it replaces, or of the
 * folder that it will be in.
 */
export function writeNew(path: string, content: string | Uint8Array, like: Stats): number {
  const file = openSync(path, "wx", like.isFile() ? like.mode : undefined);
  try {
    writeFileSync(file, content);
    if (like.isFile()) copyOwner(file, like);
    else inheritOwnerOf(file, like);
    return file;
  } catch (error) {
    closeSync(file);
    throw error;
  }
}

/** Lets the lock's heartbeat run while many files are written. */
export const nextTurn = (): Promise<void> => new Promise((resolve) => setImmediate(resolve));

/** Files flush while the journal is written. A failure is thrown when the file is published. */
export function inBackground(flushing: Promise<void>): Promise<void> {
  flushing.catch(() => undefined);
  return flushing;
}

/** Takes the lock from a process that may only be paused. Its ticket is moved to where the next holder will see it. */
export function evict(ticket: string): void {
  const folder = `${dirname(dirname(ticket))}/staged`;
  if (isLink(folder)) return rmSync(ticket, { force: true });
  makeFolder(folder);
  try {
    renameSync(ticket, `${folder}/${basename(ticket)}${EVICTED}`);
  } catch (error) {
    if (codeOf(error) !== "ENOENT") throw error;
  }
}

/**
 * A temporary path in the folder of a note on another mount. A pointer in the staging folder lets `clearStaging` find
 * it.
 */
export function stageBeside(vault: string, path: string): { temporary: string; discard: () => void } {
  const [folder, name] = [stagingFolder(vault), randomText(12) + POINTER];
  writeFileSync(`${folder}/${name}`, folderOf(path));
  return { temporary: resolvePath(vault, besideIn(folderOf(path), name)), discard: () => remove(vault, folder, name) };
}

/** Empties the staging folder. Returns whether a holder of the lock was evicted since it was last emptied. */
export function clearStaging(vault: string, isHeld: () => boolean): boolean {
  const folder = stagingFolder(vault);
  const names = namesIn(folder);
  // If we lost the lock before the listing, these files belong to its new holder.
  if (names.length === 0 || !isHeld()) return false;
  for (const name of names) remove(vault, folder, name);
  return names.some((name) => name.endsWith(EVICTED));
}

function besideIn(folder: string, pointer: string): string {
  return joinPath(folder, `.architect-${pointer}`);
}

function remove(vault: string, folder: string, name: string): void {
  const target = name.endsWith(POINTER) ? readFile(`${folder}/${name}`, 10_000)?.text : undefined;
  const beside = target === undefined || target.split(/[/\\]/).includes("..") ? undefined : besideIn(target, name);
  if (beside && !hasLinkAbove(vault, beside)) rmSync(resolvePath(vault, beside), { force: true });
  rmSync(`${folder}/${name}`, { force: true, recursive: true });
}
