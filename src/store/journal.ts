import { randomText } from "../domain/ids";
import { stageAndApply } from "./edit";
import { parseEntry, type JournalEntry } from "./journal-entry";
import { firstNumberIn, isSegmentName, JournalSegment, MAX_SEGMENT_CHARS, segmentName } from "./journal-segment";
import type { Storage } from "./storage";

export const JOURNAL_ENTRIES = 200;
const MAX_ENTRY_CHARS = 500_000;
/** Appended to an entry that was rolled back. It makes the JSON invalid, so recovery ignores the entry. */
const ROLLED_BACK = "!";
const RECEIPT = ".finished";

/** Where the journal ended at a `refresh`. */
export type JournalPosition = Pick<JournalSegment, "name" | "text" | "lines"> | undefined;

/**
 * The write-ahead log and the history: one line of JSON for each change, in a series of short files (segments). A
 * change is committed once its JSON is complete, and finished once a line break follows. Appending is far cheaper than
 * creating a file, and a crash can't write half of that one byte.
 */
export class Journal {
  /** The segments' file names, oldest first, as of the last `refresh`. */
  private names: string[] = [];
  private newest: JournalSegment | undefined;
  private newestStamp: string | undefined;

  constructor(
    private readonly storage: Storage,
    private readonly folder: () => string,
  ) {}

  /** Reads the journal's current state. Returns the change that is committed but not finished, if there is one. */
  async refresh(): Promise<JournalEntry | undefined> {
    this.names = (await this.storage.list(this.folder())).filter(isSegmentName).sort();
    const name = this.names.at(-1);
    const stamp = name && (await this.storage.stamp(this.pathOf(name)));
    if (name !== this.newest?.name || stamp === undefined || stamp !== this.newestStamp) {
      this.newest = name === undefined ? undefined : await this.read(name);
      // A read that failed may work the next time.
      this.newestStamp = this.newest?.isAppendable ? stamp : undefined;
    }
    return this.newest?.pending;
  }

  get position(): JournalPosition {
    return this.newest;
  }

  isAt(position: JournalPosition): boolean {
    return position?.name === this.newest?.name && position?.text === this.newest?.text;
  }

  /** The finished changes, newest first. Damaged entries are passed over. */
  async *entries(): AsyncGenerator<JournalEntry> {
    for (const name of [...this.names].reverse()) {
      const { lines } = await this.segment(name);
      for (const line of [...lines].reverse()) {
        const entry = parseEntry(line);
        if (entry) yield entry;
      }
    }
  }

  /** The changes finished after a position. The list is incomplete if some were damaged, pruned or deleted. */
  async since(position: JournalPosition): Promise<{ entries: JournalEntry[]; isComplete: boolean }> {
    if (this.isAt(position)) return { entries: [], isComplete: true };
    const at = this.names.findIndex((name) => (position ? name === position.name : firstNumberIn(name) === 1));
    const segments = await Promise.all(this.names.slice(Math.max(0, at)).map((name) => this.segment(name)));
    const continues = at >= 0 && segments[0]?.text.startsWith(position?.text ?? "") === true;
    const lines = segments.flatMap((segment) => segment.lines).slice(continues ? position?.lines.length : 0);
    const entries = lines.map(parseEntry).filter((entry) => entry !== undefined);
    return {
      entries,
      isComplete: continues && entries.length === lines.length && segments.every(({ tail }) => tail === ""),
    };
  }

  /**
   * For this, `abandon` and `finish`, the caller must hold the lock, and must have called `refresh` since taking it.
   */
  async commit(entry: JournalEntry): Promise<void> {
    const json = JSON.stringify(entry);
    await this.dropLargeLeftover();
    // A large change gets its own segment, which can be deleted if the change fails.
    if (!this.newest?.hasRoom || (json.length > MAX_SEGMENT_CHARS && this.newest.text !== "")) this.startSegment();
    await this.append(json, "flushed").catch((error: { code?: string }) => {
      // The segment belongs to another user, as after a call with sudo. Nothing was written to it, so start a new one.
      if (error.code !== "EACCES" || this.newest?.text === "") throw error as Error;
      this.startSegment();
      return this.append(json, "flushed");
    });
  }

  async abandon(): Promise<void> {
    if (await this.refresh()) await this.append(ROLLED_BACK, "flushed");
    await this.dropLargeLeftover();
  }

  /** `entry` is the committed one, with `skipped` if a repair had to leave notes alone. */
  async finish(entry: JournalEntry): Promise<void> {
    const { name, text, tail } = this.newest as JournalSegment;
    const fits = tail.length <= MAX_ENTRY_CHARS;
    if (!fits || entry.skipped) {
      const kept = fits ? entry : { ...entry, edits: undefined, notes: entry.notes.slice(0, 1_000) };
      const path = this.pathOf(name);
      const to = { path, text: `${text.slice(0, -tail.length)}${JSON.stringify(kept)}\n` };
      if (await stageAndApply(this.storage, { from: { path, text }, to })) return this.setNewestText(to.text);
    }
    await this.append("\n");
  }

  /** Tells an evicted holder that its change was finished for it, also once the entry has been dropped. */
  async leaveReceipt({ id }: JournalEntry): Promise<void> {
    if (/^[\w-]+$/.test(id)) await this.storage.append(this.pathOf(id + RECEIPT), "");
  }

  /** Whether another process finished the change that this one had begun. */
  async wasFinished(id: string): Promise<boolean> {
    if (await this.storage.read(this.pathOf(id + RECEIPT))) {
      await this.storage.erase(this.pathOf(id + RECEIPT));
      return true;
    }
    return (await this.find(id)) !== undefined;
  }

  /** A finished change, unless it has been dropped. */
  async find(id: string): Promise<JournalEntry | undefined> {
    for await (const entry of this.entries()) if (entry.id === id) return entry;
    return undefined;
  }

  /**
   * Starts a segment that sorts after any that the evicted holder may still write to or create. Only the newest segment
   * is ever recovered, so whatever that process appends later has no effect.
   */
  async rotateAfterEviction(): Promise<void> {
    this.startSegment(1);
    await this.append("");
  }

  /** Takes in the finished changes of another journal, in the order of their times. */
  async merge(others: readonly JournalEntry[]): Promise<void> {
    if (others.length === 0) return;
    const own: JournalEntry[] = [];
    for await (const entry of this.entries()) own.unshift(entry);
    const all = [...new Map([...others, ...own].map((entry) => [entry.id, entry])).values()];
    const kept = all.sort((a, b) => a.time.localeCompare(b.time)).slice(-JOURNAL_ENTRIES);
    const replaced = this.names.splice(0);
    this.startSegment();
    const to = { path: this.pathOf(this.names[0] as string), text: kept.map((e) => `${JSON.stringify(e)}\n`).join("") };
    await stageAndApply(this.storage, { to });
    for (const name of replaced) await this.storage.erase(this.pathOf(name));
    await this.refresh();
  }

  /** Drops the oldest segments. It needs no lock, and so keeps nobody waiting. */
  async prune(): Promise<void> {
    const oldestWanted = (this.newest?.nextNumber ?? 0) - JOURNAL_ENTRIES;
    const expired = this.names.findLastIndex((name) => firstNumberIn(name) <= oldestWanted);
    for (const old of this.names.splice(0, Math.max(0, expired))) await this.storage.erase(this.pathOf(old));
  }

  private startSegment(skipped = 0): void {
    this.newest = new JournalSegment(segmentName((this.newest?.nextNumber ?? 1) + skipped, randomText(8)), "");
    this.names.push(this.newest.name);
  }

  /** Frees the space of a large change that was cut short or rolled back, which may be what filled the disk. */
  private async dropLargeLeftover(): Promise<void> {
    const { newest } = this;
    if (!newest || newest.lines.length > 0 || newest.tail.length <= MAX_SEGMENT_CHARS) return;
    this.startSegment();
    try {
      // Create the new segment first. A reader that saw half of the change must notice that the journal has moved on.
      await this.append("");
      await this.storage.erase(this.pathOf(newest.name));
      await this.append(ROLLED_BACK);
    } catch {
      // `prune` will delete it later.
      await this.refresh();
    }
  }

  private async append(text: string, durability?: "flushed"): Promise<void> {
    const { name, text: before } = this.newest as JournalSegment;
    this.newestStamp = undefined;
    await this.storage.append(this.pathOf(name), text, durability);
    this.setNewestText(before + text);
  }

  private setNewestText(text: string): void {
    this.newest = new JournalSegment((this.newest as JournalSegment).name, text);
    this.newestStamp = undefined;
  }

  private async segment(name: string): Promise<JournalSegment> {
    return name === this.newest?.name ? this.newest : this.read(name);
  }

  private async read(name: string): Promise<JournalSegment> {
    const file = await this.storage.read(this.pathOf(name));
    return new JournalSegment(name, file?.text ?? "", file !== undefined && !file.unreadable);
  }

  private pathOf(name: string): string {
    return `${this.folder()}/${name}`;
  }
}
