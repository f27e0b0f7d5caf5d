import { oneAtATime } from "../domain/one-at-a-time";
import { messageOf, Refusal } from "../domain/refusal";
import { hasActiveClaim } from "./claims-file";
import { commit, notWritten, PartlyWritten, recover } from "./commit";
import { pathsOf, type Edit } from "./edit";
import { fenced, LockLost } from "./fenced-storage";
import { hasState, mergeFormerState } from "./former-state";
import { IndexSync } from "./index-sync";
import { Journal } from "./journal";
import type { JournalEntry } from "./journal-entry";
import { Notices } from "./notices";
import { isTracked, STATE_FOLDER, type Machine, type Storage, type VaultLock, type Watcher } from "./storage";
import { Transaction } from "./transaction";
import { VaultIndex } from "./vault-index";

/** What the journal says of a change. */
export type ChangeMetadata = Omit<JournalEntry, "id" | "time" | "edits" | "skipped">;

type Decide<T> = (transaction: Transaction) => Promise<{ result: T; metadata: ChangeMetadata }>;

/** The last change that a call began to commit. If the call loses the lock, the next holder may finish that. */
interface Progress<T> {
  last?: { id: string; result: T; isPartlyWritten?: boolean };
}

const MAX_ATTEMPTS = 20;
const MAX_LOCK_TRIES = 3;

/** Reads and changes one vault. Calls run one at a time, and each first syncs the index with the files. */
export class Store {
  readonly index = new VaultIndex();
  readonly journal: Journal;
  private readonly inTurn = oneAtATime();
  private syncedAt = -Infinity;
  private lock: VaultLock | undefined;
  /** `storage`, refusing writes once the current lock is lost. */
  private readonly fenced: Storage;
  private readonly indexSync: IndexSync;
  /** What the listeners are told when the current call ends. */
  private changed = new Set<string>();
  private readonly listeners = new Set<(paths: ReadonlySet<string>) => void>();
  /** What callers should be told, such as a repair after a crash. */
  readonly notices = new Notices();
  /** Whether any call has changed a file. */
  hasWritten = false;

  constructor(
    readonly storage: Storage,
    readonly machine: Machine,
    watcher?: Watcher,
  ) {
    this.fenced = fenced(storage, () => this.lock);
    this.journal = new Journal(this.fenced, () => `${machine.folder}/journal`);
    this.indexSync = new IndexSync(this.index, this.fenced, this.journal, watcher);
  }

  /** Called once after each call that found or made changes to a project's files. */
  subscribe(listener: (paths: ReadonlySet<string>) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  /** With `maxAgeMs`, the files are not looked at again if a read did that so recently. */
  read<T>(reader: (index: VaultIndex) => T | Promise<T>, maxAgeMs = 0): Promise<T> {
    return this.enqueue(async () => {
      if (performance.now() - this.syncedAt < maxAgeMs) return reader(this.index);
      await this.machine.refresh();
      let isConsistent = !(await this.journal.refresh()) && (await this.foldersToMerge()).length === 0;
      const { position } = this.journal;
      // A read takes no lock, so what it found may be half of a change that began meanwhile.
      if ((await this.syncIndex()) && isConsistent)
        isConsistent = !(await this.journal.refresh()) && this.journal.isAt(position);
      if (!isConsistent) {
        await this.withLock(() => this.recoverAndSync()).catch((error: unknown) => {
          this.notices.add(`A change is only partly written, so this may be out of date: ${messageOf(error)}`);
          return this.syncIndex();
        });
      }
      this.syncedAt = performance.now();
      return reader(this.index);
    });
  }

  /** `decide` runs again if an editor changes one of its files meanwhile, so it must have no other effects. */
  change<T>(decide: Decide<T>): Promise<T> {
    return this.enqueue(async () => {
      // A change that fails may leave the index behind the files.
      this.syncedAt = -Infinity;
      await this.machine.refresh();
      // The first read of a large vault is too long to keep others waiting for.
      if (!this.indexSync.isLoaded) await this.syncIndex();
      const progress: Progress<T> = {};
      return this.withLock(async (lock) => {
        await this.recoverAndSync();
        const { last } = progress;
        if (last && (await this.journal.wasFinished(last.id))) return last.result;
        if (last?.isPartlyWritten) {
          throw new Error(`${STATE_FOLDER} was deleted during the change, which is partly written. Check its notes.`);
        }
        for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
          const outcome = await this.attempt(decide, progress);
          if (outcome) return outcome.result;
          if (!lock.isHeld()) throw new LockLost();
          await this.recoverAndSync();
        }
        throw new Refusal(
          "storage",
          "A note kept changing, or its name is taken by something that is not a note. Nothing was written.",
        );
      });
    });
  }

  private async attempt<T>(decide: Decide<T>, progress: Progress<T>): Promise<{ result: T } | undefined> {
    const transaction = new Transaction(this.index, this.fenced, () => this.lock?.keepAlive());
    let written = false;
    try {
      const outcome = await decide(transaction);
      const { edits } = transaction;
      const header = { id: transaction.id, time: new Date().toISOString(), ...outcome.metadata };
      progress.last = { id: header.id, result: outcome.result };
      if (header.process !== undefined && edits.length > 0) this.announce(header.process, edits);
      written = edits.length === 0 || (await commit(this.fenced, this.journal, header, edits, transaction.onProgress));
      if (written) this.indexSync.onCommitted();
      this.hasWritten ||= written && edits.length > 0;
      return written ? outcome : undefined;
    } catch (error) {
      if (progress.last && error instanceof PartlyWritten) progress.last.isPartlyWritten = error.isBegun;
      throw error;
    } finally {
      const paths = pathsOf(transaction.edits).filter(isTracked);
      for (const path of paths) this.changed.add(path);
      if (!written) {
        transaction.rollBack();
        this.indexSync.markDirty(paths);
      }
      // A new project includes the notes that were already in its folder, and their texts are not loaded yet.
      if (this.index.projectsVersion !== transaction.projectsVersion)
        this.indexSync.markDirty(this.index.unloadedPaths());
    }
  }

  private announce(process: string, edits: readonly Edit[]): void {
    const isActive = (text: string): boolean => hasActiveClaim(text, process);
    try {
      this.machine.announce(edits.flatMap(({ to }) => (to?.path.startsWith(STATE_FOLDER) ? { ...to, isActive } : [])));
    } catch (error) {
      throw notWritten(error);
    }
  }

  /** Finishes any interrupted change, merges former state folders, and syncs the index. The caller holds the lock. */
  private async recoverAndSync(): Promise<void> {
    const pending = await this.journal.refresh();
    if (pending) await this.recoverChange(this.journal, pending);
    for (const folder of await this.foldersToMerge()) {
      const journal = new Journal(this.fenced, () => `${folder}/journal`);
      const unfinished = await journal.refresh();
      if (unfinished) await this.recoverChange(journal, unfinished);
      await mergeFormerState(this.fenced, this.machine, this.journal, { folder, journal });
    }
    await this.syncIndex();
  }

  private async foldersToMerge(): Promise<string[]> {
    const folders: string[] = [];
    for (const folder of this.machine.formerFolders) if (await hasState(this.storage, folder)) folders.push(folder);
    return folders;
  }

  /** Finishes the change that an evicted holder had committed, and makes sure that it can commit no more. */
  private async fenceOffEvicted(): Promise<void> {
    const pending = await this.journal.refresh();
    if (pending) {
      await this.journal.leaveReceipt(pending);
      await this.recoverChange(this.journal, pending);
    }
    await this.journal.rotateAfterEviction();
  }

  private async recoverChange(journal: Journal, pending: JournalEntry): Promise<void> {
    const entry = await recover(this.fenced, journal, pending);
    this.indexSync.onRecovered(entry);
    const skipped = entry.skipped?.filter((path) => !path.startsWith(STATE_FOLDER)) ?? [];
    if (skipped.length > 0) {
      this.notices.add(
        `An interrupted change (${entry.summary}) was finished, except in notes edited since: ${skipped.slice(0, 20).join(", ")}. Check them.`,
      );
    }
  }

  /** Returns whether a project's files had changed. */
  private async syncIndex(): Promise<boolean> {
    const changed = await this.indexSync.sync();
    if (this.listeners.size > 0) for (const path of changed) this.changed.add(path);
    return changed.length > 0;
  }

  /** Starts `work` again if the lock was lost on the way, as by a process that was paused in a container. */
  private async withLock<T>(work: (lock: VaultLock) => Promise<T>): Promise<T> {
    for (let tries = 1; ; tries++) {
      const lock = (this.lock = await this.machine.lock());
      try {
        if (lock.followsEviction) await this.fenceOffEvicted();
        return await work(lock);
      } catch (error) {
        // The lock may have been lost through a missed heartbeat. This starts the heartbeat thread before the retry.
        lock.keepAlive();
        if (lock.isHeld() || tries === MAX_LOCK_TRIES) throw error;
      } finally {
        this.lock = undefined;
        lock.release();
        // If this fails, the next change prunes.
        await this.journal.prune().catch(() => undefined);
      }
    }
  }

  private enqueue<T>(work: () => Promise<T>): Promise<T> {
    return this.inTurn(() => work().finally(() => this.notifyListeners()));
  }

  private notifyListeners(): void {
    const { changed } = this;
    if (changed.size === 0) return;
    this.changed = new Set();
    for (const listener of this.listeners) {
      try {
        listener(changed);
      } catch (error) {
        // The change is written, so an error in a view must not make the call fail.
        console.error(error);
      }
    }
  }
}
