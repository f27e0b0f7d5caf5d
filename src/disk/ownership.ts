import { chmodSync, fchmodSync, fchownSync, fstatSync, lchownSync, lstatSync, mkdirSync, type Stats } from "node:fs";
import { dirname } from "node:path";
import { codeOf } from "./error-code";

// Files that root writes (under sudo, or in a container) must stay writable for the vault's owner, and files in a
// shared folder for all of its users.

const OTHERS_WRITE = 0o022;

/** Gives a replacement the owner and the permissions of the file that it replaces. */
export function copyOwner(file: number, original: Stats): void {
  setOwner(fstatSync(file), original, (uid, gid) => fchownSync(file, uid, gid));
  fchmodSync(file, original.mode);
}

/** Gives a new file the owner of the nearest folder that exists above `path`. */
export function inheritOwner(file: number, path: string): void {
  inheritOwnerOf(file, nearestFolder(path));
}

export function inheritOwnerOf(file: number, folder: Stats): void {
  const stats = fstatSync(file);
  setOwner(stats, folder, (uid, gid) => fchownSync(file, uid, gid));
  if (folder.mode & OTHERS_WRITE) ifAllowed(() => fchmodSync(file, stats.mode | (folder.mode & 0o066)));
}

/** As `inheritOwner`, for a file or folder that is not open. */
export function inheritOwnerAt(path: string): void {
  const [stats, folder] = [lstatSync(path), nearestFolder(path)];
  if (stats.isSymbolicLink()) return;
  setOwner(stats, folder, (uid, gid) => lchownSync(path, uid, gid));
  const shared = folder.mode & (stats.isFile() ? 0o066 : 0o077);
  if (folder.mode & OTHERS_WRITE) ifAllowed(() => chmodSync(path, stats.mode | shared));
}

/** Makes a folder and those above it, each with the owner of the one that it is in. */
export function makeFolder(path: string): void {
  if (!lstatSync(dirname(path), { throwIfNoEntry: false })) makeFolder(dirname(path));
  try {
    mkdirSync(path);
    inheritOwnerAt(path);
  } catch (error) {
    if (codeOf(error) !== "EEXIST") throw error;
  }
}

export function nearestFolder(path: string): Stats {
  // The vault's own path may be a link.
  return lstatSync(`${dirname(path)}/.`, { throwIfNoEntry: false }) ?? nearestFolder(dirname(path));
}

/** Only root can give a file away, but anyone can give it a group of theirs. */
function setOwner(now: Stats, wanted: Stats, chown: (uid: number, gid: number) => void): void {
  if (now.gid !== wanted.gid) ifAllowed(() => chown(-1, wanted.gid));
  if (now.uid !== wanted.uid) ifAllowed(() => chown(wanted.uid, -1));
}

function ifAllowed(work: () => void): void {
  try {
    work();
  } catch {
    // Not allowed for this user or on this file system. The file's content is unaffected.
  }
}
