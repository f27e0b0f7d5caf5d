import { lstatSync } from "node:fs";
import { sep } from "node:path";
import { Refusal } from "../domain/refusal";

export function resolvePath(vault: string, path: string): string {
  if (/(?:^|[/\\])\.\.(?:[/\\]|$)/.test(path)) throw new Refusal("storage", `${path} is outside the vault.`);
  return vault + sep + path;
}

/** The absolute path for a write. No folder on the way may be a symbolic link, which could lead anywhere. */
export function resolveInside(vault: string, path: string): string {
  const absolute = resolvePath(vault, path);
  const link = linkAbove(vault, path);
  if (link === undefined) return absolute;
  throw new Refusal(
    "storage",
    `${link} is a symbolic link, and nothing is written through one. Make it a real folder.`,
  );
}

/** For reads, which treat a file behind a symbolic link as missing. */
export function hasLinkAbove(vault: string, path: string): boolean {
  return linkAbove(vault, path) !== undefined;
}

export function isLink(absolute: string): boolean {
  try {
    return lstatSync(absolute, { throwIfNoEntry: false })?.isSymbolicLink() ?? false;
  } catch {
    // A path that can't be examined can't be followed either.
    return false;
  }
}

/** One call asks about the same few folders dozens of times, so those that are not links are remembered briefly. */
const realFolders = new Set<string>();
const REAL_FOLDERS_MS = 20;
let realFoldersExpiry = 0;

/** Call at the start of a call, so that it sees every link that was made before it. */
export function forgetRealFolders(): void {
  realFolders.clear();
  realFoldersExpiry = performance.now() + REAL_FOLDERS_MS;
}

function linkAbove(vault: string, path: string): string | undefined {
  if (performance.now() > realFoldersExpiry) forgetRealFolders();
  const slashed = sep === "/" ? path : path.replaceAll(sep, "/");
  for (let index = slashed.indexOf("/", 1); index > 0; index = slashed.indexOf("/", index + 1)) {
    const folder = vault + sep + path.slice(0, index);
    if (realFolders.has(folder)) continue;
    if (isLink(folder)) return path.slice(0, index);
    realFolders.add(folder);
  }
  return undefined;
}
