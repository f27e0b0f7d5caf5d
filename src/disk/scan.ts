import { lstatSync, readdirSync, readFileSync, type Dirent } from "node:fs";
import { join } from "node:path";
import { joinPath } from "../domain/paths";
import { LINKED_FOLDER, notListed } from "../store/file-text";
import { isSkippedFolder, isTracked, type StoredFile } from "../store/storage";
import { codeOf } from "./error-code";
import { hasUndecodableName, UNDECODABLE_NAME } from "./read-file";
import { isLink } from "./vault-path";

/** We never look at a link's target, so a link is assumed to be a folder unless it has one of these extensions. */
const ATTACHMENT =
  /\.(?:png|jpe?g|gif|webp|avif|bmp|svg|pdf|mp[34]|m4a|wav|ogg|flac|webm|mov|mkv|txt|csv|json|base|zip)$/i;

type Entry = Pick<Dirent, "name" | "isFile" | "isDirectory" | "isSymbolicLink">;

export interface Listing {
  readonly folder: string;
  /** Undefined if the folder can't be listed. */
  readonly entries: Entry[] | undefined;
  readonly isWorktree: boolean;
}

/** The folders at and below `top`. Symbolic links are not followed. `entering` is called before each is listed. */
export function listFolders(vault: string, top: string, entering?: (folder: string) => void): Listing[] {
  const folders = [top];
  const listings: Listing[] = [];
  for (const folder of folders) {
    entering?.(folder);
    const entries = entriesIn(join(vault, folder));
    const isWorktree =
      folder !== "" && !!entries?.some(({ name }) => name === ".git") && isLinkedWorktree(join(vault, folder));
    listings.push({ folder, entries: isWorktree ? [] : entries, isWorktree });
    for (const entry of isWorktree ? [] : (entries ?? [])) {
      if (entry.isDirectory() && !isSkippedFolder(entry.name)) folders.push(joinPath(folder, entry.name));
    }
  }
  return listings;
}

/** The tracked files, and the folders that can't be read: see `isFolderPath`. */
export function trackedIn(listings: readonly Listing[]): string[] {
  const paths: string[] = [];
  for (const { folder, entries } of listings) {
    const prefix = folder && `${folder}/`;
    if (!entries && folder) paths.push(prefix);
    for (const entry of entries ?? []) {
      const path = prefix + entry.name;
      if (entry.isFile()) {
        if (isTracked(path)) paths.push(path);
      } else if (entry.isSymbolicLink()) {
        if (isTracked(path)) paths.push(path);
        else if (isTracked(`${path}/`) && !ATTACHMENT.test(path)) paths.push(`${path}/`);
      }
    }
  }
  return paths;
}

/** Why a folder's notes can't be read. Undefined if they can, or if there is no such folder. */
export function readInaccessibleFolder(folder: string): StoredFile | undefined {
  if (isLink(folder)) return LINKED_FOLDER;
  try {
    return void readdirSync(folder);
  } catch (error) {
    if (!isAbsent(error)) return notListed(error);
    return hasUndecodableName(folder) ? UNDECODABLE_NAME : undefined;
  }
}

function entriesIn(folder: string): Entry[] | undefined {
  try {
    return readdirSync(folder, { withFileTypes: true }).map((entry) =>
      entry.isSymbolicLink() ? trueKindOf(folder, entry) : entry,
    );
  } catch (error) {
    if (isAbsent(error)) return hasUndecodableName(folder) ? undefined : [];
    if (["EACCES", "EPERM"].includes(codeOf(error) ?? "")) return undefined;
    throw error;
  }
}

/** Windows lists every reparse point as a link, which includes all files in OneDrive. `lstat` gives the real kind. */
function trueKindOf(folder: string, entry: Entry): Entry {
  try {
    return Object.assign(lstatSync(join(folder, entry.name)), { name: entry.name });
  } catch {
    return entry;
  }
}

function isAbsent(error: unknown): boolean {
  return codeOf(error) === "ENOENT" || codeOf(error) === "ENOTDIR";
}

/** A linked worktree is skipped, since its notes duplicate the vault's. A nested clone or submodule is not skipped. */
export function isLinkedWorktree(folder: string): boolean {
  try {
    const pointer = join(folder, ".git");
    return !isLink(pointer) && /[/\\]worktrees[/\\][^/\\]+$/.test(readFileSync(pointer, "utf8").trim());
  } catch {
    return false;
  }
}
