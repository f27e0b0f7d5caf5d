import { lstatSync } from "node:fs";
import { sep } from "node:path";
import { Refusal } from "../domain/refusal";
import { STATE_FOLDER } from "../store/storage";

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

/** Reads come in hundreds from one folder, so the answers last until the code that is running gives way. */
const recent = new Map<string, boolean>();

/** For a read, to which whatever lies behind a link is absent. */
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
    // What can't be reached leads nowhere.
    return false;
  }
}

/** One call passes through the same few state folders some fifteen times, so each is checked once a call. */
const checkedStateFolders = new Set<string>();

export function recheckStateFolders(): void {
  checkedStateFolders.clear();
}

function linkAbove(vault: string, path: string, test: (absolute: string) => boolean): string | undefined {
  const isState = path.startsWith(`${STATE_FOLDER}/`);
  const slashed = sep === "/" ? path : path.replaceAll(sep, "/");
  for (let index = slashed.indexOf("/", 1); index > 0; index = slashed.indexOf("/", index + 1)) {
    const folder = vault + sep + path.slice(0, index);
    if (isState && checkedStateFolders.has(folder)) continue;
    if (test(folder)) return path.slice(0, index);
    if (isState) checkedStateFolders.add(folder);
  }
  return undefined;
}
