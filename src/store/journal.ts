import { randomText } from "../domain/ids";
import { stageAndApply } from "./edit";
import { parseEntry, type JournalEntry } from "./journal-entry";
import { firstNumberIn, isSegmentName, JournalSegment, MAX_SEGMENT_CHARS, segmentName } from "./journal-segment";
import type { Storage } from "./storage";

export const JOURNAL_ENTRIES = 200;
const ENTRY_CHARS = 500_000;
/** Larger entries are parsed again when they are asked for. */
const REMEMBERED_CHARS = 20_000;
/** No JSON ends like this. */
const TAKEN_BACK = "!";
const RECEIPT = ".finished";

/** How far the journal went at a `look`. */
export type JournalPosition = Pick<JournalSegment, "name" | "text" | "lines"> | undefined;

/**
 * One line of JSON a change, in a row of short files. A change is committed once its JSON is whole, and finished once
 * its line is ended. Adding to a file costs a fraction of making one, and one byte can't be torn.
 */
export class Journal {
  /** Oldest first, as of the last `look`. */
  private names: string[] = [];
  private newest: JournalSegment | undefined;
  private newestStamp: string | undefined;
  private readonly parsed = new Map<string, JournalEntry>();

  constructor(
    private readonly storage: Storage,
    private readonly folder: () => string,
  ) {}

  /** Catches up with the disk, and answers with the change that is committed but not finished, if there is one. */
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

  get mark(): JournalPosition {
    return this.newest;
  }

  isAt(mark: JournalPosition): boolean {
    return mark?.name === this.newest?.name && mark?.text === this.newest?.text;
  }

  /** The finished changes, newest first. Damaged entries are passed over. */
  async *entries(): AsyncGenerator<JournalEntry> {
    for (const name of [...this.names].reverse()) {
      const { lines } = await this.volume(name);
      for (let at = lines.length - 1; at >= 0; at--) {
        const entry = this.parse(`${name} ${at}`, lines[at] as string);
        if (entry) yield entry;
      }
    }
  }

  /** The changes finished after a mark. They are not all if some were damaged, dropped or deleted. */
  async since(mark: JournalPosition): Promise<{ known: JournalEntry[]; areAll: boolean }> {
    if (this.isAt(mark)) return { known: [], areAll: true };
    const at = this.names.findIndex((name) => (mark ? name === mark.name : firstNumberIn(name) === 1));
    const volumes = await Promise.all(this.names.slice(Math.max(0, at)).map((name) => this.volume(name)));
    const follows = at >= 0 && volumes[0]?.text.startsWith(mark?.text ?? "") === true;
    const lines = volumes.flatMap((volume) => volume.lines).slice(follows ? mark?.lines.length : 0);
    const known = lines.map(parseEntry).filter((entry) => entry !== undefined);
    return { known, areAll: follows && known.length === lines.length && volumes.every(({ tail }) => tail === "") };
  }

  /** The caller holds the lock, and has looked since taking it. So it is with `abandon` and `finish`. */
  async commit(entry: JournalEntry): Promise<void> {
    const json = JSON.stringify(entry);
    await this.dropLargeLeftover();
    // A large change has a volume to itself, which can go if the change comes to nothing.
    if (!this.newest?.hasRoom || (json.length > MAX_SEGMENT_CHARS && this.newest.text !== "")) this.startVolume();
    await this.append(json, "flushed").catch((error: { code?: string }) => {
      // Another user's, as after one call with sudo. It could not be opened, so it holds none of this change.
      if (error.code !== "EACCES" || this.newest?.text === "") throw error as Error;
      this.startVolume();
      return this.append(json, "flushed");
    });
  }

  async abandon(): Promise<void> {
    if (await this.refresh()) await this.append(TAKEN_BACK, "flushed");
    await this.dropLargeLeftover();
  }

  /** `entry` is the committed one, with `skipped` if a repair had to leave notes alone. */
  async finish(entry: JournalEntry): Promise<void> {
    const { name, text, tail } = this.newest as JournalSegment;
    const fits = tail.length <= ENTRY_CHARS;
    if (!fits || entry.skipped) {
      const kept = fits ? entry : { ...entry, edits: undefined, notes: entry.notes.slice(0, 1_000) };
      const path = this.pathOf(name);
      const to = { path, text: `${text.slice(0, -tail.length)}${JSON.stringify(kept)}\n` };
      if (await stageAndApply(this.storage, { from: { path, text }, to })) return this.hold(to.text);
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
    for await (const entry of this.entries()) if (entry.id === id) return true;
    return false;
  }

  /** Goes on in a new volume, past any that an evicted holder may still add to or make. Only the newest is replayed. */
  async rotateAfterEviction(): Promise<void> {
    this.startVolume(1);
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
    this.startVolume();
    const to = { path: this.pathOf(this.names[0] as string), text: kept.map((e) => `${JSON.stringify(e)}\n`).join("") };
    await stageAndApply(this.storage, { to });
    for (const name of replaced) await this.storage.erase(this.pathOf(name));
    await this.refresh();
  }

  /** Drops the oldest volumes. It needs no lock, and so keeps nobody waiting. */
  async prune(): Promise<void> {
    const oldestWanted = (this.newest?.nextNumber ?? 0) - JOURNAL_ENTRIES;
    const needless = this.names.findLastIndex((name) => firstNumberIn(name) <= oldestWanted);
    for (const old of this.names.splice(0, Math.max(0, needless))) await this.storage.erase(this.pathOf(old));
  }

  private startVolume(skipped = 0): void {
    this.newest = new JournalSegment(segmentName((this.newest?.nextNumber ?? 1) + skipped, randomText(8)), "");
    this.names.push(this.newest.name);
  }

  /** Gives back the room of a large change that was torn or taken back, which may be what filled the disk. */
  private async dropLargeLeftover(): Promise<void> {
    const { newest } = this;
    if (!newest || newest.lines.length > 0 || newest.tail.length <= MAX_SEGMENT_CHARS) return;
    this.startVolume();
    try {
      // A reader who saw half of the change must never find the journal as it was before.
      await this.append("");
      await this.storage.erase(this.pathOf(newest.name));
      await this.append(TAKEN_BACK);
    } catch {
      // It goes with the old volumes then.
      await this.refresh();
    }
  }

  private async append(text: string, durability?: "flushed"): Promise<void> {
    const { name, text: before } = this.newest as JournalSegment;
    this.newestStamp = undefined;
    await this.storage.append(this.pathOf(name), text, durability);
    this.hold(before + text);
  }

  private hold(text: string): void {
    this.newest = new JournalSegment((this.newest as JournalSegment).name, text);
    this.newestStamp = undefined;
  }

  private async volume(name: string): Promise<JournalSegment> {
    return name === this.newest?.name ? this.newest : this.read(name);
  }

  private async read(name: string): Promise<JournalSegment> {
    const file = await this.storage.read(this.pathOf(name));
    return new JournalSegment(name, file?.text ?? "", file !== undefined && !file.unreadable);
  }

  /** Remembered by its place, since a line would keep all of its volume's text in memory. */
  private parse(place: string, line: string): JournalEntry | undefined {
    const entry = this.parsed.get(place) ?? parseEntry(line);
    if (this.parsed.size > 2 * JOURNAL_ENTRIES) this.parsed.clear();
    if (entry && line.length <= REMEMBERED_CHARS) this.parsed.set(place, entry);
    return entry;
  }

  private pathOf(name: string): string {
    return `${this.folder()}/${name}`;
  }
}
