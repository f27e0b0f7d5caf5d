import { accessSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname } from "node:path";
import { folderOf, joinPath } from "../domain/paths";
import { codeOf } from "./error-code";
import { namesIn } from "./folder-names";
import { uniqueName } from "./unique-name";
import { makeFolder } from "./ownership";
import { readFile } from "./read-file";
import { inStateFolder } from "./state-folder";
import { hasLinkAbove, resolvePath } from "./vault-path";

// Every new text reaches its note by a rename out of the staging folder, and each holder of the lock empties that
// folder first. So a holder that lost its turn can't replace a note, wherever it was stopped.

const EVICTED = ".evicted";
const POINTER = ".beside";

export function stagingFolder(vault: string): string {
  return inStateFolder(vault, "staged", (folder) => (accessSync(folder), folder));
}

/** Takes the ticket of a process that may only be paused, and leaves word of that for the next holder. */
export function evict(ticket: string): void {
  const folder = `${dirname(dirname(ticket))}/staged`;
  makeFolder(folder);
  try {
    renameSync(ticket, `${folder}/${basename(ticket)}${EVICTED}`);
  } catch (error) {
    if (codeOf(error) !== "ENOENT") throw error;
  }
}

/** A temporary path next to a note on another mount, which no rename out of the staging folder can reach. */
export function stageBeside(vault: string, path: string): { temporary: string; discard: () => void } {
  const [folder, name] = [stagingFolder(vault), uniqueName() + POINTER];
  writeFileSync(`${folder}/${name}`, folderOf(path));
  return { temporary: resolvePath(vault, besideIn(folderOf(path), name)), discard: () => remove(vault, folder, name) };
}

/** Answers whether a holder was evicted since the last time. */
export function clearStaging(vault: string, isHeld: () => boolean): boolean {
  const folder = stagingFolder(vault);
  const names = namesIn(folder);
  // If the turn was lost before the listing, these are the next holder's.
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
