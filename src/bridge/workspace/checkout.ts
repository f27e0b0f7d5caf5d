import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";

/** A git working folder. It is found from git's own files, since starting git would double the bridge's start-up. */
export interface Checkout {
  readonly root: string;
  /** The main checkout's root, which differs in a linked worktree. */
  readonly mainRoot: string;
}

export function* foldersUpFrom(start: string): Iterable<string> {
  for (let folder = start, last = ""; folder !== last; last = folder, folder = dirname(folder)) yield folder;
}

export function checkoutOf(start: string): Checkout | undefined {
  for (const root of foldersUpFrom(start)) {
    const git = statSync(join(root, ".git"), { throwIfNoEntry: false });
    if (git) return { root, mainRoot: (git.isFile() && mainRootOf(root)) || root };
  }
  return undefined;
}

/** Where git keeps what is a checkout's own, and what all worktrees share. */
function gitFoldersOf(root: string): { own: string; common: string } {
  const entry = join(root, ".git");
  if (!statSync(entry).isFile()) return { own: entry, common: entry };
  const own = resolve(root, readFileSync(entry, "utf8").replace("gitdir:", "").trim());
  const pointer = join(own, "commondir");
  return { own, common: existsSync(pointer) ? realPath(resolve(own, readFileSync(pointer, "utf8").trim())) : own };
}

function mainRootOf(root: string): string | undefined {
  const { own, common } = gitFoldersOf(root);
  if (common === own) return undefined;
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

/** One spelling for one folder, also if it doesn't exist yet. */
export function realPath(path: string): string {
  const absolute = resolve(path);
  return existsSync(absolute) || dirname(absolute) === absolute
    ? realpathSync(absolute)
    : join(realPath(dirname(absolute)), basename(absolute));
}

/** The path from a folder to something in it, with forward slashes: "" for itself, undefined for what lies outside. */
export function pathWithin(folder: string, path: string): string | undefined {
  const part = relative(folder, path).replaceAll(sep, "/");
  return part === ".." || part.startsWith("../") || isAbsolute(part) ? undefined : part;
}
