import { closeSync, constants, fstatSync, lstatSync, openSync, readFileSync, readSync, type Stats } from "node:fs";
import { HEAD_BYTES, notRead, textFrom, tooLarge } from "../store/file-text";
import type { StoredFile } from "../store/storage";

/** Some file systems keep time in steps of two seconds, so a file edited again within one looks the same. */
const CLOCK_STEP_MS = 2_000;
/** Opening a named pipe would wait for its writer. */
const READING = constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK;
/** Nearly every note fits, and is read in one call with nothing allocated. */
const head = new Uint8Array(HEAD_BYTES);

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

/** Undefined for a link, and for whatever else is no plain file. */
export function readFile(path: string, mostBytes: number): StoredFile | undefined {
  // Windows can't refuse a link as it opens it.
  if (!constants.O_NOFOLLOW && !statOf(path)) return undefined;
  let file: number | undefined;
  try {
    file = openSync(path, READING);
    const stats = fstatSync(file);
    if (!stats.isFile()) return undefined;
    const bytes = head.subarray(0, readSync(file, head, 0, head.length, 0));
    const { text, unreadable } =
      stats.size > mostBytes ? tooLarge(bytes) : textFrom(bytes.length === stats.size ? bytes : readFileSync(file));
    return { text, unreadable, stamp: Date.now() - stats.ctimeMs < CLOCK_STEP_MS ? undefined : stampFrom(stats) };
  } catch (error) {
    return statOf(path) && notRead(error);
  } finally {
    if (file !== undefined) closeSync(file);
  }
}
