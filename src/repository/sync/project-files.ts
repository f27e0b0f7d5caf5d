import { readFile } from "../../disk/read-file";
import { listFolders } from "../../disk/scan";
import { hasLinkAbove, resolvePath } from "../../disk/vault-path";
import { LIMITS } from "../../domain/limits";
import { isCloudPlaceholder, isInside, isMarkdown } from "../../domain/paths";
import type { FileText } from "../../notes/read-note";
import { isCanvas, isSkippedFolder } from "../../store/storage";
import type { VaultIndex } from "../../store/vault-index";
import { blobId } from "../blobs";
import { forEachFile } from "./for-each-file";

/** Git's blob ids, by path in the vault. */
export type FileIds = ReadonlyMap<string, string>;

/** The files of some project folders, at one moment. */
export interface ProjectFiles {
  readonly texts: ReadonlyMap<string, string>;
  readonly ids: FileIds;
  /** Files of other kinds, such as pictures, and files and folders that can't be read. */
  readonly leftOut: readonly string[];
  /** Whether a file may be there although it is not in `texts`, so that it must not count as deleted. */
  isUnreadable(path: string): boolean;
}

/** A dot folder, `node_modules`, an empty name, a backslash or a control character. */
const UNSAFE = /(?:^|\/)(?:[./]|node_modules\/)|[\\\p{Cc}\uFFFD]/u;
/** A drive or a stream, a forbidden character, a name that Windows would trim, or a short name such as `GIT~1`. */
const UNSAFE_ON_WINDOWS = /[:<>"|?*]|[. ]\/|~\d+\//;

/** Notes, canvases, Bases tables and the `done` files of research, at paths that are safe to write. */
export function isSharedPath(path: string): boolean {
  const isOfKind = isMarkdown(path) || isCanvas(path) || path.endsWith(".base") || path.endsWith("/done");
  const hasLongName = path.length > 255 && path.split("/").some((name) => name.length > 255);
  return (
    isOfKind && !hasLongName && !UNSAFE.test(path) && !(process.platform === "win32" && UNSAFE_ON_WINDOWS.test(path))
  );
}

const knownIds = new WeakMap<FileText, string>();

/** Call it within a read or a change of the store, so that it never sees half of a change. */
export async function readProjectFiles(
  vault: string,
  index: VaultIndex,
  folders: readonly string[],
): Promise<ProjectFiles> {
  const [texts, ids] = [new Map<string, string>(), new Map<string, string>()];
  const leftOut: string[] = [];
  const unreadable = new Set<string>();
  const add = (path: string, file: FileText | undefined): void => {
    if (!file) return;
    if (file.unreadable) return void unreadable.add(path);
    const id = knownIds.get(file) ?? blobId(file.text);
    knownIds.set(file, id);
    texts.set(path, file.text);
    ids.set(path, id);
  };

  // Notes come from the index and not from the listing, which another process may be changing meanwhile.
  await forEachFile(index.paths(), (path) => {
    const file = index.fileAt(path);
    if (file && isInFolders(path, folders) && isSharedPath(path)) add(path, file);
  });
  for (const top of folders) {
    if (top && hasLinkAbove(vault, `${top}/`)) unreadable.add(top);
    for (const { folder, entries } of unreadable.has(top) ? [] : listFolders(vault, top)) {
      if (!entries) unreadable.add(folder);
      await forEachFile(entries ?? [], (entry) => {
        const path = folder ? `${folder}/${entry.name}` : entry.name;
        if (ids.has(path) || entry.isDirectory()) return;
        if (isCloudPlaceholder(path)) unreadable.add(path.replace(/\.([^/]+)\.icloud$/i, "$1"));
        else if (isSkippedFolder(entry.name)) return;
        else if (entry.isSymbolicLink()) unreadable.add(path);
        else if (!isSharedPath(path)) leftOut.push(path);
        else if (!isMarkdown(path) || !index.isInProject(path))
          add(path, readFile(resolvePath(vault, path), LIMITS.noteBytes));
      });
    }
  }
  const blocked = [...unreadable];
  return {
    texts,
    ids,
    leftOut: [...new Set([...leftOut, ...blocked])].sort(),
    isUnreadable: (path) => unreadable.has(path) || isInFolders(path, blocked),
  };
}

export function isInFolders(path: string, folders: readonly string[]): boolean {
  return folders.some((folder) => isInside(path, folder));
}

/** The paths that only one has, or that have other contents. */
export function differingPaths(one: FileIds, other: FileIds): string[] {
  const paths: string[] = [];
  for (const [path, id] of one) if (other.get(path) !== id) paths.push(path);
  for (const path of other.keys()) if (!one.has(path)) paths.push(path);
  return paths;
}
