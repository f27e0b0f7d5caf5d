import { readdirSync, readFileSync, type Dirent } from "node:fs";
import { join } from "node:path";
import { isSkippedFolder, isTracked } from "../store/storage";
import { codeOf } from "./state-folder";

/**
 * The tracked files at or below `top`. Symbolic links are not followed. `entering` is called before each folder is listed, and
 * those that then turn out to be worktrees are added to `worktrees`.
 */
export function scan(vault: string, top = "", entering?: (folder: string) => void, worktrees?: Set<string>): string[] {
  const paths: string[] = [];
  const folders = [top];
  for (const folder of folders) {
    entering?.(folder);
    const entries = entriesIn(join(vault, folder));
    if (folder !== "" && entries.some((entry) => entry.name === ".git") && isLinkedWorktree(join(vault, folder))) {
      worktrees?.add(folder);
      continue;
    }
    const prefix = folder && `${folder}/`;
    for (const entry of entries) {
      const path = prefix + entry.name;
      if (entry.isFile() && isTracked(path)) paths.push(path);
      else if (entry.isDirectory() && !isSkippedFolder(entry.name)) folders.push(path);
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
