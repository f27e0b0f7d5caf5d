import { randomId } from "../domain/ids";
import { messageOf, Refusal } from "../domain/refusal";
import { compare, dropMisspelt, reread } from "./index-sync";
import { hasActiveClaim } from "./claims-file";
import { commit, notWritten, PartlyWritten, recover } from "./commit";
import { Transaction } from "./transaction";
import { pathsOf, type Edit } from "./edit";
import { fenced, LockLost } from "./fenced-storage";
import { hasState, mergeFormerState } from "./former-state";
import { Journal, type JournalPosition } from "./journal";
import type { JournalEntry } from "./journal-entry";
import { Notices } from "./notices";
import { isTracked, STATE_FOLDER, type Machine, type Storage, type VaultLock, type Watcher } from "./storage";
import { VaultIndex } from "./vault-index";

/** What the journal says of a change. */
export type ChangeMetadata = Pick<
  JournalEntry,
  "who" | "process" | "project" | "summary" | "notes" | "undoes" | "claims"
>;

type Decide<T> = (transaction: Transaction) => Promise<{ result: T; metadata: ChangeMetadata }>;

/** The last change that a call began to commit. If the call loses the lock, the next holder may finish that. */
interface Progress<T> {
  last?: { id: string; result: T; isPartlyWritten?: boolean };
}

const MOST_ATTEMPTS = 20;
const MOST_TURNS = 3;

/** One vault. Calls run one at a time, and each first catches up with the disk. */
export class Store {
  readonly index = new VaultIndex();
  readonly journal: Journal;
  private queue: Promise<unknown> = Promise.resolve();
  private turn: VaultLock | undefined;
  /** `storage`, bound to the current turn. */
  private readonly fenced: Storage;
  private loaded = false;
  private journalSeen: JournalPosition;
  /** Paths that the index may have wrong, whatever the watcher says. */
  private readonly doubted = new Set<string>();
  private changed = new Set<string>();
  private readonly listeners = new Set<(paths: ReadonlySet<string>) => void>();
  /** What callers should be told, such as a repair after a crash. */
  readonly notices = new Notices();

  constructor(
    readonly storage: Storage,
    readonly machine: Machine,
    private readonly watcher?: Watcher,
  ) {
    this.fenced = fenced(storage, () => this.turn);
    this.journal = new Journal(this.fenced, () => `${machine.folder}/journal`);
  }

  /** Called once after each call that found or made changes to a project's files. */
  subscribe(listener: (paths: ReadonlySet<string>) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  read<T>(look: (index: VaultIndex) => T | Promise<T>): Promise<T> {
    return this.inTurn(async () => {
      let isWhole = !(await this.journal.refresh()) && (await this.foldersToMerge()).length === 0;
      const { mark } = this.journal;
      // A read takes no lock, so what it found may be half of a change that began meanwhile.
      if ((await this.catchUp()) && isWhole) isWhole = !(await this.journal.refresh()) && this.journal.isAt(mark);
      if (!isWhole) {
        await this.locked(() => this.settle()).catch((error: unknown) => {
          this.notices.add(`A change is only partly written, so this may be out of date: ${messageOf(error)}`);
          return this.catchUp();
        });
      }
      return look(this.index);
    });
  }

  /** `decide` runs again if an editor changes one of its files meanwhile, so it must have no other effects. */
  change<T>(decide: Decide<T>): Promise<T> {
    return this.inTurn(async () => {
      // The first read of a large vault is too long to keep others waiting for.
      if (!this.loaded) await this.catchUp();
      const progress: Progress<T> = {};
      return this.locked(async (turn) => {
        await this.settle();
        const { last } = progress;
        if (last && (await this.journal.wasFinished(last.id))) return last.result;
        if (last?.isPartlyWritten) {
          throw new Error(`${STATE_FOLDER} was deleted during the change, which is partly written. Check its notes.`);
        }
        for (let attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
          const outcome = await this.attempt(decide, progress);
          if (outcome) return outcome.result;
          if (!turn.isHeld()) throw new LockLost();
          await this.settle();
        }
        throw new Refusal(
          "storage",
          "A note kept changing, or its name is taken by something that is not a note. Nothing was written.",
        );
      });
    });
  }

  private async attempt<T>(decide: Decide<T>, progress: Progress<T>): Promise<{ result: T } | undefined> {
    const transaction = new Transaction(this.index, this.fenced, () => this.turn?.keepAlive());
    let written = false;
    try {
      const outcome = await decide(transaction);
      const { edits } = transaction;
      const about = { id: randomId("change"), time: new Date().toISOString(), ...outcome.metadata };
      progress.last = { id: about.id, result: outcome.result };
      if (about.process !== undefined && edits.length > 0) this.announce(about.process, edits);
      written = edits.length === 0 || (await commit(this.fenced, this.journal, about, edits));
      if (written) this.journalSeen = this.journal.mark;
      return written ? outcome : undefined;
    } catch (error) {
      if (progress.last && error instanceof PartlyWritten) progress.last.isPartlyWritten = error.isBegun;
      throw error;
    } finally {
      const paths = pathsOf(transaction.edits).filter(isTracked);
      for (const path of paths) this.changed.add(path);
      if (!written) {
        transaction.rollBack();
        for (const path of paths) this.doubted.add(path);
      }
      // A new project takes in the notes that were already in its folder.
      if (this.index.projectsVersion !== transaction.projectsVersion)
        for (const path of this.index.unloadedPaths()) this.doubted.add(path);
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

  /** Under the lock. */
  private async settle(): Promise<void> {
    const pending = await this.journal.refresh();
    if (pending) await this.finish(this.journal, pending);
    for (const folder of await this.foldersToMerge()) {
      const journal = new Journal(this.fenced, () => `${folder}/journal`);
      const left = await journal.refresh();
      if (left) await this.finish(journal, left);
      await mergeFormerState(this.fenced, this.machine, this.journal, { folder, journal });
    }
    await this.catchUp();
  }

  private async foldersToMerge(): Promise<string[]> {
    const folders: string[] = [];
    for (const folder of this.machine.formerFolders) if (await hasState(this.storage, folder)) folders.push(folder);
    return folders;
  }

  /** Finishes what an evicted holder had recorded, and sees to it that nothing it records from now on counts. */
  private async shutOutEvicted(): Promise<void> {
    const pending = await this.journal.refresh();
    if (pending) {
      await this.journal.leaveReceipt(pending);
      await this.finish(this.journal, pending);
    }
    await this.journal.rotateAfterEviction();
  }

  private async finish(journal: Journal, pending: JournalEntry): Promise<void> {
    const entry = await recover(this.fenced, journal, pending);
    for (const path of pathsOf(entry.edits ?? [])) if (this.watcher?.lags) this.doubted.add(path);
    const skipped = entry.skipped?.filter((path) => !path.startsWith(STATE_FOLDER)) ?? [];
    if (skipped.length > 0) {
      this.notices.add(
        `An interrupted change (${entry.summary}) was finished, except in notes edited since: ${skipped.slice(0, 20).join(", ")}. Check them.`,
      );
    }
  }

  /** Answers whether a project's files had changed. */
  private async catchUp(): Promise<boolean> {
    const { fenced: storage, index, loaded } = this;
    // If this is cut short, what the watcher reported is lost, and the next call has to compare everything.
    this.loaded = false;
    // A folder with no project may not be a vault at all, so the watcher's marker stays out of it.
    const heard = loaded && index.plans.length === 0 ? undefined : await this.watcher?.changedPaths();
    const lags = this.watcher?.lags ?? false;
    const isJournalWhole = !loaded || !lags || (await this.doubtJournalled());
    this.journalSeen = this.journal.mark;

    const { differing, unlisted } =
      loaded && heard && heard !== "unknown" && isJournalWhole
        ? { differing: [...heard], unlisted: [] }
        : await compare(storage, index, this.watcher?.takeListing?.() ?? (await storage.scan()));
    // An unlisted file may still be readable, as through a symbolic link, but only a list that lags is ever wrong.
    const dropped = lags ? [] : unlisted.filter((path) => index.set(path, undefined));
    const doubted = [...this.doubted, ...index.pathsToRetry(), ...(lags ? unlisted : [])].filter(isTracked);
    const paths = doubted.length > 0 ? [...new Set([...differing, ...doubted])] : differing;
    const unchecked = loaded ? paths.filter((path) => !index.has(path)) : [];
    const changed = dropped.concat(await reread(storage, index, paths), await dropMisspelt(storage, index, unchecked));
    if (this.listeners.size > 0) for (const path of changed) this.changed.add(path);
    this.doubted.clear();
    this.loaded = true;
    return changed.length > 0;
  }

  /** Obsidian hears of a bridge's writes late, and the journal knows them at once. False if it may not know all. */
  private async doubtJournalled(): Promise<boolean> {
    const entries = await this.journal.since(this.journalSeen);
    for (const entry of entries.known) for (const path of pathsOf(entry.edits ?? [])) this.doubted.add(path);
    return entries.areAll && entries.known.every((entry) => entry.edits);
  }

  /** Starts `work` again if the lock was lost on the way, as by a process that was paused in a container. */
  private async locked<T>(work: (turn: VaultLock) => Promise<T>): Promise<T> {
    for (let turns = 1; ; turns++) {
      const turn = (this.turn = await this.machine.lock());
      try {
        if (turn.followsEviction) await this.shutOutEvicted();
        return await work(turn);
      } catch (error) {
        // So that the next turn doesn't go silent as this one may have.
        turn.keepAlive();
        if (turn.isHeld() || turns === MOST_TURNS) throw error;
      } finally {
        this.turn = undefined;
        turn.release();
        // What is left over goes with the next change.
        await this.journal.prune().catch(() => undefined);
      }
    }
  }

  private inTurn<T>(work: () => Promise<T>): Promise<T> {
    const refreshed = this.queue.then(() => this.machine.refresh());
    const turn = refreshed.then(work).finally(() => {
      const { changed } = this;
      if (changed.size === 0) return;
      this.changed = new Set();
      for (const listener of this.listeners) {
        try {
          listener(changed);
        } catch (error) {
          // The change is written, and must not be reported as failed for a view's sake.
          console.error(error);
        }
      }
    });
    this.queue = turn.catch(() => undefined);
    return turn;
  }
}
