import { parseEntry, type JournalEntry } from "./journal-entry";
import type { Storage } from "./storage";

const PENDING = "pending.json";
const FINISHED = /^\d{10}-[\w-]+\.json$/;
export const JOURNAL_ENTRIES = 200;
export const JOURNAL_ENTRY_CHARS = 500_000;

/** One file a change. A change is committed once `pending.json` is whole, and finished once that is renamed. */
export class Journal {
  /** Of the finished entries, oldest first, as of the last `look`. */
  private names: string[] = [];
  private readonly known = new Map<string, JournalEntry>();

  constructor(
    private readonly storage: Storage,
    private readonly folder: string,
  ) {}

  /** Lists the journal, and answers whether a change is committed but not finished. */
  async look(): Promise<boolean> {
    const names = await this.storage.list(this.folder);
    this.names = names.filter((name) => this.known.has(name) || FINISHED.test(name)).sort();
    if (this.known.size > 2 * JOURNAL_ENTRIES) this.known.clear();
    return names.includes(PENDING);
  }

  /** Differs once another change is finished. */
  get latest(): string {
    return this.names.at(-1) ?? "";
  }

  /** Newest first. Damaged entries are passed over. */
  async *entries(after = ""): AsyncGenerator<JournalEntry> {
    for (const name of [...this.names].reverse()) {
      if (name <= after) return;
      const entry = this.known.get(name) ?? (await this.read(name));
      if (entry && (entry.edits?.length ?? 0) <= 20) this.known.set(name, entry);
      if (entry) yield entry;
    }
  }

  /** The entries after an earlier `latest`. They are not all if some were damaged, dropped or deleted. */
  async since(latest: string): Promise<{ known: JournalEntry[]; areAll: boolean }> {
    const known: JournalEntry[] = [];
    const at = this.names.lastIndexOf(latest);
    for await (const entry of this.entries(at < 0 ? "" : latest)) known.push(entry);
    const follows = at >= 0 || (latest === "" && this.names.length < JOURNAL_ENTRIES);
    return { known, areAll: follows && known.length === this.names.length - at - 1 };
  }

  pending(): Promise<JournalEntry | undefined> {
    return this.read(PENDING);
  }

  async commit(entry: JournalEntry): Promise<number> {
    const text = JSON.stringify(entry);
    await this.storage.record(this.pathOf(PENDING), text);
    return text.length;
  }

  abandon(): Promise<void> {
    return this.storage.erase(this.pathOf(PENDING));
  }

  /** `asCommitted` says that the pending file can be kept as it is. */
  async finish(entry: JournalEntry, asCommitted: boolean): Promise<void> {
    const ending = `-${entry.id.replace(/[^\w-]/g, "")}.json`;
    // A crash may have come between filing the entry and erasing the pending file.
    if (this.latest.endsWith(ending)) this.known.delete(this.names.pop() ?? "");
    const name = String(Number(this.latest.slice(0, 10)) + 1).padStart(10, "0") + ending;
    if (asCommitted) {
      await this.storage.move(this.pathOf(PENDING), this.pathOf(name));
    } else {
      const fits = JSON.stringify(entry).length <= JOURNAL_ENTRY_CHARS;
      const kept = fits ? entry : { ...entry, edits: undefined, notes: entry.notes.slice(0, 1_000) };
      await this.storage.record(this.pathOf(name), JSON.stringify(kept));
      await this.abandon();
    }
    this.names.push(name);
  }

  /** Drops the oldest entries. It needs no lock, and so keeps nobody waiting. */
  async prune(): Promise<void> {
    for (const old of this.names.splice(0, Math.max(0, this.names.length - JOURNAL_ENTRIES))) {
      await this.storage.erase(this.pathOf(old));
    }
  }

  private async read(name: string): Promise<JournalEntry | undefined> {
    const file = await this.storage.read(this.pathOf(name));
    return file && parseEntry(file.text);
  }

  private pathOf(name: string): string {
    return `${this.folder}/${name}`;
  }
}
