import { statSync } from "node:fs";
import { join } from "node:path";
import { checkoutOf, gitFoldersOf } from "./checkout";

/**
 * Tells the repository around a folder from a later one at the same path, without writing into it.
 * Its linked worktrees share the value. Outside git it is the folder's own, and "" if there is no such folder.
 */
export function repositoryIdentity(folder: string): string {
  const root = checkoutOf(folder)?.root;
  if (root === undefined) return creationTime(folder);
  const { common } = gitFoldersOf(root);
  // Git writes this file at `init` or `clone` and never again. Unlike an inode, its time survives a backup or a mount.
  const description = statSync(join(common, "description"), { throwIfNoEntry: false });
  return description ? String(Math.floor(description.mtimeMs)) : creationTime(common);
}

/** Whether a value of `repositoryIdentity` still holds. One from before `git init` in the same folder does. */
export function hasIdentity(folder: string, identity: unknown): boolean {
  return identity === repositoryIdentity(folder) || identity === creationTime(folder);
}

/** The inode stands in where the file system keeps no such time. */
function creationTime(folder: string): string {
  const stats = statSync(folder, { throwIfNoEntry: false });
  return stats ? String(Math.floor(stats.birthtimeMs) || stats.ino) : "";
}
