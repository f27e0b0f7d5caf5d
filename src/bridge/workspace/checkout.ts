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

function mainRootOf(root: string): string | undefined {
  const gitFolder = resolve(root, readFileSync(join(root, ".git"), "utf8").replace("gitdir:", "").trim());
  const pointer = join(gitFolder, "commondir");
  if (!existsSync(pointer)) return undefined;
  const common = realPath(resolve(gitFolder, readFileSync(pointer, "utf8").trim()));
  // A bare repository has no main checkout, so its worktrees meet in its own folder.
  return basename(common) === ".git" ? dirname(common) : common;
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
