import { existsSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { foldersUpFrom, pathWithin, realPath } from "./path-spelling";

/** A git working folder. It is found from git's own files, since starting git would double the bridge's start-up. */
export interface Checkout {
  readonly root: string;
  /** The main checkout's root, which differs in a linked worktree. */
  readonly mainRoot: string;
}

export function checkoutOf(start: string): Checkout | undefined {
  for (const root of foldersUpFrom(start)) {
    const git = existsSync(join(root, ".git")) && statSync(join(root, ".git"));
    if (git) return { root, mainRoot: (git.isFile() && mainRootOf(root)) || root };
  }
  return undefined;
}

/** Agents in linked worktrees share the main checkout's plan. */
export function inMainCheckout(folder: string): string {
  const checkout = checkoutOf(folder);
  return checkout ? join(checkout.mainRoot, relative(checkout.root, folder)) : folder;
}

/** Git's own folder is no part of what was cloned, and what is written there may be run. */
export function isInClone(root: string, path: string): boolean {
  const part = pathWithin(root, path);
  return part !== undefined && !/(?:^|\/)\.git(?:\/|$)/i.test(part);
}

/** Where git keeps what is a checkout's own, and what all worktrees share. */
export function gitFoldersOf(root: string): { own: string; common: string } {
  const entry = join(root, ".git");
  if (!statSync(entry).isFile()) return { own: entry, common: entry };
  const own = resolve(root, readFileSync(entry, "utf8").replace("gitdir:", "").trim());
  const pointer = join(own, "commondir");
  return { own, common: existsSync(pointer) ? realPath(resolve(own, readFileSync(pointer, "utf8").trim())) : own };
}

function mainRootOf(root: string): string | undefined {
  const { own, common } = gitFoldersOf(root);
  // Git keeps every linked worktree here. A `.git` file from an archive could name any repository as its main one.
  if (realPath(dirname(own)) !== join(common, "worktrees")) return undefined;
  // A bare repository has no main checkout, so its worktrees meet in its own folder.
  return basename(common) === ".git" ? dirname(common) : common;
}

/** The branch and its commit, if git has each in a file of its own, as it does after any commit on a branch. */
export function headInFiles({ root }: Checkout): { branch: string; commit: string } | undefined {
  try {
    const { own, common } = gitFoldersOf(root);
    const branch = /^ref: refs\/heads\/(.+)/.exec(readFileSync(join(own, "HEAD"), "utf8"))?.[1];
    const commit = branch && /^[0-9a-f]{40,}/.exec(readFileSync(join(common, "refs/heads", branch), "utf8"))?.[0];
    return commit ? { branch, commit } : undefined;
  } catch {
    return undefined;
  }
}

/** The commit that is being merged, until the merge is committed. */
export function mergeHeadOf({ root }: Checkout): string | undefined {
  const file = join(gitFoldersOf(root).own, "MERGE_HEAD");
  return existsSync(file) ? /^[0-9a-f]{40,}/.exec(readFileSync(file, "utf8"))?.[0] : undefined;
}

export function isInLinkedWorktree(folder: string): boolean {
  const checkout = checkoutOf(folder);
  return checkout !== undefined && checkout.root !== checkout.mainRoot;
}
