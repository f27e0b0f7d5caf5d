import { existsSync } from "node:fs";
import { linesOnDisk, readVersions } from "../changes/file-contents";
import type { CodeFolder, FileEdit } from "../changes/file-edit";
import { readStatus } from "../changes/uncommitted";
import { inMainCheckout } from "../checkout";
import { git, required } from "../git";
import { isOnOtherShare } from "../path-spelling";
import { versionsInHead } from "../task-work/net-changes";

/** Both sides of an edit. `isEditedLater` if its new version is lost, and the file is given as it is now. */
export interface EditLines {
  readonly before: readonly string[];
  readonly after: readonly string[];
  readonly isEditedLater: boolean;
}

/** Tells whether git has a version. "No file" counts as one that it has. */
export async function storedVersions(
  root: string,
  edits: readonly FileEdit[],
): Promise<(version: string | undefined) => boolean> {
  const wanted = [...new Set(edits.flatMap(({ before, after }) => [before, after]))].filter(Boolean);
  const output = wanted.length > 0 ? await git(root, ["cat-file", "--batch-check"], `${wanted.join("\n")}\n`) : "";
  const stored = new Set([...required(output, root).matchAll(/^(\w+) blob /gm)].map(([, id]) => id));
  return (version) => version === undefined || stored.has(version);
}

/** Reads edits from git, and what was never committed from the `worktree` where it was made. */
export async function editReader(
  folder: CodeFolder,
  edits: readonly FileEdit[],
  isStored: (version: string | undefined) => boolean,
  worktree: string | undefined,
): Promise<(edit: FileEdit) => EditLines | undefined> {
  const unstored = edits.filter(({ after }) => !isStored(after)).map(({ path }) => path);
  const root = unstored.length > 0 && worktree && isWorktreeOf(folder.root, worktree) ? worktree : undefined;
  // Only files that git lists are read from the disk, so no path leads out of the code.
  const dirty = new Map(root ? (await readStatus({ ...folder, root })).map(({ path, after }) => [path, after]) : []);
  const clean = unstored.filter((path) => !dirty.has(path));
  const inHead = root ? await versionsInHead(root, clean) : new Map<string, undefined>();
  const versions = [...edits.flatMap(({ before, after }) => [before, after]).filter(isStored), ...inHead.values()];
  const linesOf = await readVersions(folder.root, versions);

  return ({ path, before, after }) => {
    if (!isStored(before)) return undefined;
    if (isStored(after)) return { before: linesOf(before), after: linesOf(after), isEditedLater: false };
    if (!root) return undefined;
    const lines = dirty.has(path) ? linesOnDisk(root, path) : linesOf(inHead.get(path));
    return { before: linesOf(before), after: lines, isEditedLater: dirty.get(path) !== after };
  };
}

function isWorktreeOf(root: string, worktree: string): boolean {
  return !isOnOtherShare(root, worktree) && existsSync(worktree) && inMainCheckout(worktree) === inMainCheckout(root);
}
