import { closeSync, constants, fstatSync, lstatSync, openSync, readFileSync, readSync, type Stats } from "node:fs";
import { basename, dirname } from "node:path";
import { HEAD_BYTES, LINKED_NOTE, notRead, textFrom, tooLarge } from "../store/file-text";
import type { StoredFile } from "../store/storage";
import { codeOf } from "./error-code";
import { namesIn } from "./folder-names";
import { isLink } from "./vault-path";

/** Some file systems keep time in steps of two seconds, so a file edited again within one looks the same. */
const CLOCK_STEP_MS = 2_000;
/** Without `O_NONBLOCK`, opening a named pipe would wait for its writer. */
export const READ_FLAGS = constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK;
/** Shared by all reads. Nearly every note fits, which saves an allocation for each at start-up. */
const head = new Uint8Array(HEAD_BYTES);

export const UNDECODABLE_NAME = { text: "", unreadable: "has a name that is not UTF-8", fix: "Rename it" };

export function statOf(path: string): Stats | undefined {
  try {
    const stats = lstatSync(path, { throwIfNoEntry: false });
    return stats?.isFile() ? stats : undefined;
  } catch {
    return undefined;
  }
}

export function stampFrom({ ino, size, mtimeMs, ctimeMs }: Stats): string {
  return `${ino} ${size} ${mtimeMs + ctimeMs}`;
}

/** Undefined for what has changed so recently that another change might leave its stamp the same. */
export function reliableStampFrom(stats: Stats): string | undefined {
  return Date.now() - stats.ctimeMs < CLOCK_STEP_MS ? undefined : stampFrom(stats);
}

/** A symbolic link is reported as unreadable. Returns undefined for anything else that is not a regular file. */
export function readFile(path: string, maxBytes: number): StoredFile | undefined {
  // Windows has no `O_NOFOLLOW`.
  if (!constants.O_NOFOLLOW && isLink(path)) return LINKED_NOTE;
  let file: number | undefined;
  try {
    file = openSync(path, READ_FLAGS);
    const stats = fstatSync(file);
    if (!stats.isFile()) return undefined;
    const bytes = head.subarray(0, readSync(file, head, 0, head.length, 0));
    const { text, unreadable, fix } =
      stats.size > maxBytes ? tooLarge(bytes) : textFrom(bytes.length === stats.size ? bytes : readFileSync(file));
    return { text, unreadable, fix, stamp: reliableStampFrom(stats) };
  } catch (error) {
    if (codeOf(error) === "ENOENT") return hasUndecodableName(path) ? UNDECODABLE_NAME : undefined;
    if (isLink(path)) return LINKED_NOTE;
    // In a folder that can be listed but not entered, even `lstat` fails, with EACCES.
    return statOf(path) || codeOf(error) === "EACCES" ? notRead(error) : undefined;
  } finally {
    if (file !== undefined) closeSync(file);
  }
}

/** Node lists a name that is not UTF-8 with U+FFFD in it, and the file can't be opened under that name. */
export function hasUndecodableName(path: string): boolean {
  return path.includes("\uFFFD") && namesIn(dirname(path)).includes(basename(path));
}
