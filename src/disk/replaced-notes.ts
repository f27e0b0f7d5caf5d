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
const MOST_OPEN = 64;
const { O_APPEND, O_NOFOLLOW, O_RDWR, O_WRONLY } = constants;

interface Replaced {
  readonly file: number;
  readonly path: string;
  /** What it held when it was last read. */
  text: string;
  /** Its size and time then. */
  stamp: string;
  readonly until: number;
}

/**
 * Editors take no lock, and one that opened a note just before it was replaced writes into a file that has no name any
 * more. So the replaced file is kept open for a moment, and what arrives in it is carried over into the note.
 */
export class ReplacedNotes {
  private open: Replaced[] = [];
  private timer: NodeJS.Timeout | undefined;
  private isExitHooked = false;

  /** Takes over the open file, and closes it. `stats` are from before `text` was read. */
  keep(file: number, path: string, text: string, stats: Stats): void {
    const previous = this.open.at(-1);
    this.open.push({ file, path, text, stamp: `${stats.size} ${stats.mtimeMs}`, until: performance.now() + OPEN_MS });
    // Once the lock is given back.
    setImmediate(() => {
      if (previous && this.open.includes(previous)) check(previous);
      this.closeOld();
    });
    // A large change doesn't get that far for a long time.
    if (this.open.length > 2 * MOST_OPEN) this.closeOld();
    // Put off while changes follow one another, so that it wakes no busy process.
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
    while (this.open.length > MOST_OPEN || (this.open[0]?.until ?? now) < now) close(this.open.shift() as Replaced);
  }
}

function close(replaced: Replaced): void {
  // An edit of the same length, within one tick of the clock, has the same stamp.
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
      if (unreadable || !carryOver(replaced.path, replaced.text, text)) saveBeside(replaced.path, bytes);
      replaced.text = text;
    }
    replaced.stamp = `${size} ${mtimeMs}`;
  } catch {
    // The next check tries again.
  }
}

/** Writes in place, as the editor did, so a change that replaces the note meanwhile carries it over in turn. */
function carryOver(path: string, before: string, edited: string): boolean {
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

/** As a sync service does. The copy has the note's id, which shows as a problem until someone has chosen. */
function saveBeside(path: string, bytes: Uint8Array): void {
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
