import { readdirSync, readFileSync, type Dirent } from "node:fs";
import { join } from "node:path";
import { joinPath } from "../domain/paths";
import { isSkippedFolder, isTracked } from "../store/storage";
import { codeOf } from "./error-code";

export interface Listing {
  readonly folder: string;
  readonly entries: Dirent[];
  readonly isWorktree: boolean;
}

/** The folders at and below `top`. Symbolic links are not followed. `entering` is called before each is listed. */
export function listFolders(vault: string, top: string, entering?: (folder: string) => void): Listing[] {
  const folders = [top];
  const listings: Listing[] = [];
  for (const folder of folders) {
    entering?.(folder);
    const entries = entriesIn(join(vault, folder));
    const isWorktree =
      folder !== "" && entries.some(({ name }) => name === ".git") && isLinkedWorktree(join(vault, folder));
    listings.push({ folder, entries: isWorktree ? [] : entries, isWorktree });
    for (const entry of isWorktree ? [] : entries) {
      if (entry.isDirectory() && !isSkippedFolder(entry.name)) folders.push(joinPath(folder, entry.name));
    }
  }
  return listings;
}

export function trackedIn(listings: readonly Listing[]): string[] {
  const paths: string[] = [];
  for (const { folder, entries } of listings) {
    const prefix = folder && `${folder}/`;
    for (const entry of entries) {
      const path = prefix + entry.name;
      if (entry.isFile() && isTracked(path)) paths.push(path);
    }
  }
  return paths;
}

function entriesIn(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch (error) {
    if (["ENOENT", "ENOTDIR", "EACCES", "EPERM"].includes(codeOf(error) ?? "")) return [];
    throw error;
  }
}

/** Its notes are a second copy of the vault's own. A clone or a submodule inside the vault is read. */
export function isLinkedWorktree(folder: string): boolean {
  try {
    return /[/\\]worktrees[/\\][^/\\]+$/.test(readFileSync(join(folder, ".git"), "utf8").trim());
  } catch {
    return false;
  }
}
