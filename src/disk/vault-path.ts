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
  const link = linkAbove(vault, path, isLink);
  if (link === undefined) return absolute;
  throw new Refusal(
    "storage",
    `${link} is a symbolic link, and nothing is written through one. Make it a real folder.`,
  );
}

/** Caches `isLink` until the next microtask, since a batch of reads asks about the same folders hundreds of times. */
const recent = new Map<string, boolean>();

/** For reads, which treat a file behind a symbolic link as missing. */
export function hasLinkAbove(vault: string, path: string): boolean {
  if (recent.size === 0) queueMicrotask(() => recent.clear());
  const isKnownLink = (folder: string): boolean => {
    if (!recent.has(folder)) recent.set(folder, isLink(folder));
    return recent.get(folder) === true;
  };
  return linkAbove(vault, path, isKnownLink) !== undefined;
}

export function isLink(absolute: string): boolean {
  try {
    return lstatSync(absolute, { throwIfNoEntry: false })?.isSymbolicLink() ?? false;
  } catch {
    // A path that can't be examined can't be followed either.
    return false;
  }
}

function linkAbove(vault: string, path: string, test: (absolute: string) => boolean): string | undefined {
  const slashed = sep === "/" ? path : path.replaceAll(sep, "/");
  for (let index = slashed.indexOf("/", 1); index > 0; index = slashed.indexOf("/", index + 1)) {
    const folder = path.slice(0, index);
    if (test(vault + sep + folder)) return folder;
  }
  return undefined;
}
