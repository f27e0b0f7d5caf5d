import { isUtf8 } from "node:buffer";
import { closeSync, lstatSync, openSync, readFileSync, readSync, type Stats } from "node:fs";
import { messageOf } from "../domain/refusal";
import type { StoredFile } from "../store/storage";
import { codeOf } from "./error-code";

/** Some file systems keep time in steps of two seconds, so a file edited again within one looks the same. */
const CLOCK_STEP_MS = 2_000;
const HEAD_BYTES = 16_384;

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

export function readFile(path: string, mostBytes: number): StoredFile | undefined {
  const stats = statOf(path);
  if (!stats) return undefined;
  const stamp = Date.now() - stats.ctimeMs < CLOCK_STEP_MS ? undefined : stampFrom(stats);
  try {
    if (stats.size > mostBytes) return { text: headOf(path), stamp, unreadable: `is larger than ${mostBytes} bytes` };
    const text = readFileSync(path, "utf8");
    // Writing such a text back would destroy the bytes that could not be decoded.
    if (text.includes("\uFFFD") && !isUtf8(readFileSync(path))) return { text, stamp, unreadable: "is not UTF-8 text" };
    return { text, stamp };
  } catch (error) {
    return codeOf(error) === "ENOENT" ? undefined : { text: "", unreadable: `can't be read (${messageOf(error)})` };
  }
}

function headOf(path: string): string {
  const file = openSync(path, "r");
  try {
    const head = Buffer.alloc(HEAD_BYTES);
    return head.toString("utf8", 0, readSync(file, head));
  } finally {
    closeSync(file);
  }
}
