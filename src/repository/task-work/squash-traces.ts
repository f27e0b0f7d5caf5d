import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import type { WorkQuery } from "../../operations/work/work-query";
import { checkoutOf, gitFoldersOf, isInLinkedWorktree } from "../checkout";
import type { GitCommit } from "../commits";

// What `git merge --squash` leaves behind, read without starting git.

const gitFile = (root: string, name: string): string => join(gitFoldersOf(checkoutOf(root)!.root).own, name);

/** The commits that git's own message for a squash lists, newest first. */
export function squashedIn(message: string): string[] {
  return [...message.matchAll(/^commit ([0-9a-f]{40,64})$/gm)].map(([, hash]) => hash!);
}

/** The commits of a squash that is staged, and not yet committed. */
export function stagedSquash(root: string): string[] {
  const file = gitFile(root, "SQUASH_MSG");
  return existsSync(file) ? squashedIn(readFileSync(file, "utf8")) : [];
}

/**
 * Whether a commit is worth comparing with the other branches. A merge writes HEAD to ORIG_HEAD, which stays until the
 * next merge, rebase or reset.
 */
export function mayBeSquash(root: string, commit: GitCommit, { checkpoint, hints }: WorkQuery): boolean {
  const { message, parents, authorTime, edits } = commit;
  if (parents.length !== 1) return false;
  if (squashedIn(message).length > 0) return true;
  const file = gitFile(root, "ORIG_HEAD");
  if (!checkpoint || !existsSync(file)) return false;
  const [writtenAt, isParent] = [statSync(file).mtimeMs, readFileSync(file, "utf8").trim() === parents[0]];
  if (writtenAt >= checkpoint.time) return isParent || writtenAt >= authorTime;
  // Git doesn't write the same value again, as after a pull that brought nothing. A new worktree always has it.
  return isParent && !isInLinkedWorktree(root) && hints.isAnyInRunBranch(edits.map(({ path }) => path));
}
