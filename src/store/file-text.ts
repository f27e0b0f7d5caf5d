import { LIMITS } from "../domain/limits";
import { messageOf } from "../domain/refusal";
import type { FileText } from "../notes/read-note";
import { STATE_FOLDER } from "./storage";

/** Enough of a file that is too large to tell what it was meant to be. */
export const HEAD_BYTES = 16_384;

const strict = new TextDecoder("utf-8", { ignoreBOM: true, fatal: true });
const lenient = new TextDecoder("utf-8", { ignoreBOM: true });

export function mostBytesIn(path: string): number {
  return path.startsWith(STATE_FOLDER) ? Infinity : LIMITS.noteBytes;
}

export function textFrom(bytes: Uint8Array): FileText {
  try {
    return { text: strict.decode(bytes) };
  } catch {
    // Writing such a text back would destroy the bytes that could not be decoded.
    return { text: lenient.decode(bytes), unreadable: "is not UTF-8 text" };
  }
}

export function tooLarge(bytes: Uint8Array): FileText {
  const text = lenient.decode(bytes.subarray(0, HEAD_BYTES));
  return { text, unreadable: `is larger than ${LIMITS.noteBytes} bytes` };
}

export function notRead(error: unknown): FileText {
  return { text: "", unreadable: `can't be read (${messageOf(error)})` };
}
