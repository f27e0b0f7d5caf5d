import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join, parse, relative, resolve, sep } from "node:path";
import { unescape } from "node:querystring";

/** `c:\` from editors, `\\?\C:\`, `/C:/` from URLs, `/c/` from Git Bash, and Cygwin's and WSL's forms. */
const DRIVE = /^(?:(?:[\\/]{2}\?[\\/]|\/)?([a-z]):|\/(?:cygdrive\/|mnt\/)?([a-z]))(?:[\\/]|$)/i;

/** A path from another program, as this system spells it. */
export function nativePath(typed: string): string {
  const path = typed.startsWith("file:///") ? unescape(typed.slice("file://".length)) : typed;
  if (process.platform !== "win32") return path;
  return path.replace(DRIVE, (_, letter?: string, other?: string) => `${(letter ?? other)!.toUpperCase()}:\\`);
}

/** One spelling for one folder, also if it doesn't exist yet: no links, and the case that it has on disk. */
export function realPath(path: string): string {
  const absolute = resolve(nativePath(path));
  if (!existsSync(absolute))
    return dirname(absolute) === absolute ? absolute : join(realPath(dirname(absolute)), basename(absolute));
  try {
    return realpathSync.native(absolute);
  } catch {
    // Windows can't answer for some virtual drives. A pipe has no real path, and keeps the one that leads to it.
    const real = realpathSync(absolute);
    return existsSync(real) ? real : absolute;
  }
}

/** For a path in a shared file or from an agent, which may have been typed as on another system. */
export function resolveFrom(folder: string, written: string): string {
  return resolve(folder, nativePath(written.replaceAll("\\", "/")));
}

export function realPathFrom(folder: string, written: string): string {
  const path = resolveFrom(folder, written);
  return isOnOtherShare(folder, path) ? path : realPath(path);
}

/** Windows sends credentials to a network share on any access, so an untrusted path to one must not be touched. */
export function isOnOtherShare(folder: string, path: string): boolean {
  return path.startsWith("\\\\") && parse(path).root.toLowerCase() !== parse(folder).root.toLowerCase();
}

/** The path from a folder to something in it, with forward slashes: "" for itself, undefined for what lies outside. */
export function pathWithin(folder: string, path: string): string | undefined {
  const part = relative(folder, path).replaceAll(sep, "/");
  return part === ".." || part.startsWith("../") || isAbsolute(part) ? undefined : part;
}

export function* foldersUpFrom(start: string): Iterable<string> {
  for (let folder = start, last = ""; folder !== last; last = folder, folder = dirname(folder)) yield folder;
}
