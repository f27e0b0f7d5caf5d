import { LIMITS } from "../domain/limits";
import { messageOf } from "../domain/refusal";
import type { FileText } from "../notes/read-note";
import { STATE_FOLDER } from "./storage";

/** How much of an oversized file is read: enough for its properties. */
export const HEAD_BYTES = 16_384;

const strict = new TextDecoder("utf-8", { ignoreBOM: true, fatal: true });
const lenient = new TextDecoder("utf-8", { ignoreBOM: true });

const TOO_LARGE = `is larger than ${LIMITS.noteBytes} bytes`;
const NOT_FOLLOWED = "is a symbolic link, which is never followed";
export const LINKED_NOTE = { text: "", unreadable: NOT_FOLLOWED, fix: "Put the note itself here, or delete the link" };
export const LINKED_FOLDER = {
  text: "",
  unreadable: NOT_FOLLOWED,
  fix: "Put the folder itself here, or delete the link",
};
export const IN_USE = {
  text: "",
  unreadable: "is open in another program, or is write-protected",
  fix: "Close it there, or allow writing to it",
};

/** How Windows refuses a file that another program has open. */
export function isInUse(error: unknown): boolean {
  const { code } = (error ?? {}) as { code?: string };
  return code === "EPERM" || code === "EBUSY";
}

export function maxBytesFor(path: string): number {
  return path.startsWith(STATE_FOLDER) ? Infinity : LIMITS.noteBytes;
}

export function textFrom(bytes: Uint8Array): FileText {
  const utf16 = utf16In(bytes);
  // Decoded anyway, so that a project note is still recognized. Windows PowerShell's `>` writes such files.
  if (utf16)
    return { text: new TextDecoder(utf16).decode(bytes), unreadable: "is UTF-16 text", fix: "Save it as UTF-8" };
  try {
    return { text: strict.decode(bytes) };
  } catch {
    // Writing such a text back would destroy the bytes that could not be decoded.
    return { text: lenient.decode(bytes), unreadable: "is not UTF-8 text" };
  }
}

/** By its byte order mark, or by the dash that starts its properties. */
function utf16In(bytes: Uint8Array): string | undefined {
  const start = bytes.length < 2 ? 0 : ((bytes[0] as number) << 8) | (bytes[1] as number);
  if (start === 0xfffe || start === 0x2d00) return "utf-16le";
  return start === 0xfeff || start === 0x002d ? "utf-16be" : undefined;
}

export function tooLarge(bytes: Uint8Array): FileText {
  const text = lenient.decode(bytes.subarray(0, HEAD_BYTES));
  return { text, unreadable: TOO_LARGE };
}

/** Whether some or all of the file's text is missing, as opposed to only being in another encoding. */
export function isPartlyRead({ text, unreadable }: FileText): boolean {
  return unreadable !== undefined && (text === "" || unreadable === TOO_LARGE);
}

export function notRead(error: unknown): FileText {
  if (isInUse(error))
    return {
      text: "",
      unreadable: "is locked by another program or by the system",
      fix: "Close it there, or allow reading it",
    };
  return { text: "", unreadable: `can't be read (${messageOf(error)})`, fix: "Allow reading it" };
}

export function notListed(error: unknown): FileText {
  return { text: "", unreadable: `can't be listed (${messageOf(error)})`, fix: "Allow reading it" };
}
