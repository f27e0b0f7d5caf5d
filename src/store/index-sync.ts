import { groupBy } from "../domain/multimap";
import { folderOf, foldName, nameOf } from "../domain/paths";
import { inBatches } from "./batches";
import { pathsOf } from "./edit";
import type { Journal, JournalPosition } from "./journal";
import type { JournalEntry } from "./journal-entry";
import { isCanvas, isTracked, type Storage, type StoredFile, type Watcher } from "./storage";
import type { VaultIndex } from "./vault-index";

/** The files to read again, and the indexed files that a scan no longer lists. */
interface Differences {
  readonly differing: string[];
  readonly unlisted: string[];
}

/** Keeps the index equal to the files. It asks the watcher what changed, or else compares every file's stamp. */
export class IndexSync {
  /** False until a sync has completed, and again after one that failed. */
  isLoaded = false;
  /** The index includes every change up to this position in the journal. */
  private journalPosition: JournalPosition;
  /** The next sync reads these again, whatever the watcher reports. */
  private readonly dirtyPaths = new Set<string>();

  constructor(
    private readonly index: VaultIndex,
    private readonly storage: Storage,
    private readonly journal: Journal,
    private readonly watcher?: Watcher,
  ) {}

  markDirty(paths: readonly string[]): void {
    for (const path of paths) this.dirtyPaths.add(path);
  }

  /** This process's own change is in the index already, so its journal entry needs no reading. */
  onCommitted(): void {
    this.journalPosition = this.journal.position;
  }

  /** Recovery writes files without updating the index, and a lagging watcher would report them too late. */
  onRecovered(entry: JournalEntry): void {
    if (this.lags) this.markDirty(pathsOf(entry.edits ?? []));
  }

  /** Returns the project files that had changed. Call `journal.refresh` first. */
  async sync(): Promise<string[]> {
    const { index, lags, isLoaded: wasLoaded } = this;
    // If this fails part of the way, the watcher's report is lost, so the next sync has to compare everything.
    this.isLoaded = false;
    const { differing, unlisted } = await this.findDifferences(wasLoaded);
    // An unlisted file is dropped even if it could be read, as through a symbolic link. Obsidian's listing may be out
    // of date, though, so there the file is read to find out.
    const dropped = lags ? [] : unlisted.filter((path) => index.set(path, undefined));
    const dirty = [...this.dirtyPaths, ...index.pathsToRetry(), ...(lags ? unlisted : [])].filter(isTracked);
    const paths = [...new Set([...differing, ...dirty])];
    const added = wasLoaded ? paths.filter((path) => !index.has(path)) : [];
    const changed = dropped.concat(await this.readIntoIndex(paths), await this.dropOldSpellings(added));
    this.dirtyPaths.clear();
    this.isLoaded = true;
    return changed;
  }

  private get lags(): boolean {
    return this.watcher?.lags ?? false;
  }

  private async findDifferences(wasLoaded: boolean): Promise<Differences> {
    // Asking the watcher may write a marker file, which must not happen in a folder that may not be a vault.
    const reported = wasLoaded && this.index.projects.size === 0 ? "unknown" : await this.watcher?.changedPaths();
    const knowsAllWrites = !wasLoaded || !this.lags || (await this.markJournaledPathsDirty());
    this.journalPosition = this.journal.position;
    if (wasLoaded && knowsAllWrites && reported && reported !== "unknown") {
      return { differing: [...reported], unlisted: [] };
    }
    return this.compareStamps(this.watcher?.takeListing?.() ?? (await this.storage.scan()));
  }

  /** Obsidian reports a bridge's writes late, but the journal lists them at once. False if its list is incomplete. */
  private async markJournaledPathsDirty(): Promise<boolean> {
    const { entries, isComplete } = await this.journal.since(this.journalPosition);
    for (const { edits = [] } of entries) this.markDirty(pathsOf(edits));
    return isComplete && entries.every(({ edits }) => edits);
  }

  private async compareStamps(listing: readonly string[]): Promise<Differences> {
    const { index, storage } = this;
    const stamped: string[] = [];
    const differing: string[] = [];
    for (const path of listing) (index.stampOf(path) === undefined ? differing : stamped).push(path);
    await inBatches(
      stamped,
      (path) => storage.stamp(path),
      (path, stamp) => stamp !== index.stampOf(path) && differing.push(path),
    );
    const listed = new Set(listing);
    return { differing, unlisted: [...index.paths()].filter((path) => !listed.has(path)) };
  }

  /** Returns the project files among them that had changed. */
  private async readIntoIndex(paths: readonly string[]): Promise<string[]> {
    const { index } = this;
    const changed: string[] = [];
    const readAll = (some: readonly string[] = []): Promise<void> =>
      inBatches(
        some,
        (path) => this.readOrStamp(path),
        (path, file) => index.set(path, file) && changed.push(path),
      );

    let { projectsVersion } = index;
    // A note named after its folder is most likely a project note. Reading those first saves reading its notes twice.
    const byIsFolderNote = groupBy(paths, (path) => folderOf(path).endsWith(nameOf(path)));
    await readAll(byIsFolderNote.get(true));
    await readAll(byIsFolderNote.get(false));
    // The index keeps no text outside projects, so a newly found project needs its files read.
    while (projectsVersion !== index.projectsVersion) {
      projectsVersion = index.projectsVersion;
      await readAll(index.unloadedPaths());
    }
    return changed;
  }

  /** A file that can't be part of a project needs only its stamp. */
  private async readOrStamp(path: string): Promise<Partial<StoredFile> | undefined> {
    const { index, storage } = this;
    const isOutside = isCanvas(path) || (storage.isSurelyNoProject?.(path) && !index.isInProject(path));
    if (!isOutside) return storage.read(path);
    const stamp = await storage.stamp(path);
    return stamp === undefined ? undefined : { stamp };
  }

  /**
   * On macOS and Windows, `Cart.md` can still be read after a rename to `cart.md`, so the index would have both. Only a
   * scan tells which spelling is real. Returns the project files that were dropped.
   */
  private async dropOldSpellings(added: readonly string[]): Promise<string[]> {
    const { index } = this;
    const doubled = added.flatMap((path) => {
      const spellings = index.pathsNamed(nameOf(path)).filter((other) => foldName(other) === foldName(path));
      return spellings.length > 1 ? spellings : [];
    });
    if (doubled.length === 0) return [];
    const listed = new Set(await this.storage.scan());
    return doubled.filter((path) => !listed.has(path) && index.set(path, undefined));
  }
}
