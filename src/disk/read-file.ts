import { closeSync, constants, fstatSync, lstatSync, openSync, readFileSync, readSync, type Stats } from "node:fs";
import { basename, dirname } from "node:path";
import { HEAD_BYTES, LINKED_NOTE, notRead, textFrom, tooLarge } from "../store/file-text";
import type { StoredFile } from "../store/storage";
import { namesIn } from "./folder-names";
import { codeOf } from "./error-code";
import { isLink } from "./vault-path";

/** Some file systems keep time in steps of two seconds, so a file edited again within one looks the same. */
const CLOCK_STEP_MS = 2_000;
/** Opening a named pipe would wait for its writer. */
export const READING = constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK;
/** Nearly every note fits, and is read in one call with nothing allocated. */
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

/** A link is never followed, and so is unreadable. Undefined for whatever else is no plain file. */
export function readFile(path: string, mostBytes: number): StoredFile | undefined {
  // Windows can't refuse a link as it opens it.
  if (!constants.O_NOFOLLOW && isLink(path)) return LINKED_NOTE;
  let file: number | undefined;
  try {
    file = openSync(path, READING);
    const stats = fstatSync(file);
    if (!stats.isFile()) return undefined;
    const bytes = head.subarray(0, readSync(file, head, 0, head.length, 0));
    const { text, unreadable, fix } =
      stats.size > mostBytes ? tooLarge(bytes) : textFrom(bytes.length === stats.size ? bytes : readFileSync(file));
    return { text, unreadable, fix, stamp: Date.now() - stats.ctimeMs < CLOCK_STEP_MS ? undefined : stampFrom(stats) };
  } catch (error) {
    if (codeOf(error) === "ENOENT") return hasUndecodableName(path) ? UNDECODABLE_NAME : undefined;
    if (isLink(path)) return LINKED_NOTE;
    // In a folder that can be listed but not entered, not even its kind is known.
    return statOf(path) || codeOf(error) === "EACCES" ? notRead(error) : undefined;
  } finally {
    if (file !== undefined) closeSync(file);
  }
}

/** Node lists such a name with a stand-in character, under which the file can't be opened. */
export function hasUndecodableName(path: string): boolean {
  return path.includes("\uFFFD") && namesIn(dirname(path)).includes(basename(path));
}
