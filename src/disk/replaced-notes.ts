import {
  close as closeLater,
  closeSync,
  constants,
  fstatSync,
  ftruncateSync,
  openSync,
  readSync,
  writeFileSync,
  writeSync,
  type Stats,
} from "node:fs";
import { setImmediate, setTimeout } from "node:timers";
import { diff3Merge } from "node-diff3";
import { randomText } from "../domain/ids";
import { textFrom } from "../store/file-text";
import { atExit } from "./at-exit";
import { inheritOwner } from "./ownership";

const CHECK_MS = 100;
const OPEN_MS = 300;
const MAX_OPEN = 64;
const { O_APPEND, O_NOFOLLOW, O_RDWR, O_WRONLY } = constants;

interface Replaced {
  readonly file: number;
  readonly path: string;
  /** Its text when it was last read. */
  text: string;
  /** Its size and modification time at that read. */
  stamp: string;
  readonly until: number;
}

/**
 * Editors take no lock. If one opens a note just before we replace it, its save goes into the old, unlinked file. So we
 * keep the old file open for a moment, and merge any save that arrives there into the new note.
 */
export class ReplacedNotes {
  private open: Replaced[] = [];
  private timer: NodeJS.Timeout | undefined;
  private isExitHooked = false;

  /** Takes ownership of the descriptor, and closes it later. `stats` must be from before `text` was read. */
  keep(file: number, path: string, text: string, stats: Stats): void {
    const previous = this.open.at(-1);
    this.open.push({ file, path, text, stamp: `${stats.size} ${stats.mtimeMs}`, until: performance.now() + OPEN_MS });
    // Deferred, so that it runs after the lock is released.
    setImmediate(() => {
      if (previous && this.open.includes(previous)) check(previous);
      this.closeOld();
    });
    // A large change delays that callback for a long time, and must not run out of descriptors meanwhile.
    if (this.open.length > 2 * MAX_OPEN) this.closeOld();
    // Each change restarts the timer, so that it doesn't interrupt a run of changes.
    this.timer = this.timer?.refresh() ?? setTimeout(() => this.checkAll(), CHECK_MS).unref();
    if (!this.isExitHooked) atExit(() => this.open.splice(0).forEach(close));
    this.isExitHooked = true;
  }

  private checkAll(): void {
    this.closeOld();
    this.open.forEach(check);
    if (this.open.length > 0) this.timer?.refresh();
  }

  private closeOld(): void {
    const now = performance.now();
    while (this.open.length > MAX_OPEN || (this.open[0]?.until ?? now) < now) close(this.open.shift() as Replaced);
  }
}

function close(replaced: Replaced): void {
  // Force a read: an edit of the same length, within one clock tick, leaves the stamp as it was.
  replaced.stamp = "";
  check(replaced);
  // Closing frees its blocks, which can take longer than the rest of a change, and so is left to another thread.
  closeLater(replaced.file, () => undefined);
}

function check(replaced: Replaced): void {
  try {
    const { size, mtimeMs } = fstatSync(replaced.file);
    if (replaced.stamp === `${size} ${mtimeMs}`) return;
    const bytes = bytesIn(replaced.file, size);
    const { text, unreadable } = textFrom(bytes);
    // An editor that rewrites a file empties it first.
    if (text !== "" && text !== replaced.text) {
      if (unreadable || !mergeIntoNote(replaced.path, replaced.text, text)) saveConflictCopy(replaced.path, bytes);
      replaced.text = text;
    }
    replaced.stamp = `${size} ${mtimeMs}`;
  } catch {
    // The next check tries again.
  }
}

/**
 * Returns false on a conflict. It writes in place, like an editor, so that a concurrent change keeps this write too.
 */
function mergeIntoNote(path: string, before: string, edited: string): boolean {
  const isAppend = edited.startsWith(before);
  let note: number;
  try {
    note = openSync(path, O_NOFOLLOW | (isAppend ? O_WRONLY | O_APPEND : O_RDWR));
  } catch {
    return false;
  }
  try {
    if (isAppend) return (writeFileSync(note, edited.slice(before.length)), true);
    const current = textFrom(bytesIn(note, fstatSync(note).size));
    const regions = diff3Merge(linesOf(current.text), linesOf(before), linesOf(edited));
    if (current.unreadable || regions.some(({ conflict }) => conflict)) return false;
    ftruncateSync(note, writeSync(note, regions.flatMap(({ ok }) => ok).join(""), 0));
    return true;
  } finally {
    closeSync(note);
  }
}

/** Like a sync service's conflict copy. It has the note's id, so it is a problem until someone deletes one. */
function saveConflictCopy(path: string, bytes: Uint8Array): void {
  const copy = path.replace(/(\.\w+)?$/, ` (conflict ${randomText(4)})$1`);
  const file = openSync(copy, "wx");
  try {
    writeFileSync(file, bytes);
    inheritOwner(file, copy);
  } finally {
    closeSync(file);
  }
}

export function bytesIn(file: number, size: number): Uint8Array {
  const bytes = new Uint8Array(size);
  return bytes.subarray(0, readSync(file, bytes, 0, size, 0));
}

function linesOf(text: string): string[] {
  return text.match(/[^\n]*\n|[^\n]+/g) ?? [];
}
