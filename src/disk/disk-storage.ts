import * as fs from "node:fs";
import { dirname } from "node:path";
import { promisify } from "node:util";
import { randomText } from "../domain/ids";
import { folderOf, foldName } from "../domain/paths";
import { Refusal } from "../domain/refusal";
import { inBatches } from "../store/batches";
import { maxBytesFor, textFrom } from "../store/file-text";
import { isFolderPath, STATE_FOLDER, type NewFile, type Staged, type Storage, type StoredFile } from "../store/storage";
import type { BulkFlush } from "./bulk-flush";
import { codeOf } from "./error-code";
import { namesIn } from "./folder-names";
import { copyOwner, inheritOwner, makeFolder, nearestFolder } from "./ownership";
import { READ_FLAGS, readFile, stampFrom, statOf } from "./read-file";
import { bytesIn, ReplacedNotes } from "./replaced-notes";
import { withRetries } from "./retry";
import { listFolders, readInaccessibleFolder, trackedIn } from "./scan";
import { folderStager } from "./staged-folder";
import { inBackground, nextTurn, stageBeside, stagingFolder, writeNew } from "./staging";
import { hasLinkAbove, resolveInside, resolvePath } from "./vault-path";

const MAX_BACKGROUND_FLUSHES = 8;
const MIN_BULK_FLUSH = 500;
const flush = promisify(fs.fdatasync);
const replacedNotes = new ReplacedNotes();

/* eslint-disable @typescript-eslint/require-await -- Node's synchronous calls are several times faster on small files. */

/** `Storage` over a folder. */
export class DiskStorage implements Storage {
  /**
   * Turns false where an open file can't be replaced: on Windows, also through WSL or a share. `ReplacedNotes` is not
   * needed there, since a note that an editor has open is not replaced either.
   */
  private replacesOpenFiles = true;
  readonly stageFolder: Storage["stageFolder"];

  constructor(
    private readonly vault: string,
    private readonly bulkFlush?: BulkFlush,
  ) {
    this.stageFolder = bulkFlush && folderStager(vault, bulkFlush);
  }

  async scan(): Promise<string[]> {
    return trackedIn(listFolders(this.vault, ""));
  }

  async list(folder: string): Promise<string[]> {
    const absolute = resolvePath(this.vault, folder);
    return hasLinkAbove(this.vault, `${folder}/`) ? [] : namesIn(absolute);
  }

  async read(path: string): Promise<StoredFile | undefined> {
    const absolute = this.pathToRead(isFolderPath(path) ? path.slice(0, -1) : path);
    if (absolute === undefined) return undefined;
    return isFolderPath(path) ? readInaccessibleFolder(absolute) : readFile(absolute, maxBytesFor(path));
  }

  async stamp(path: string): Promise<string | undefined> {
    const absolute = this.pathToRead(path);
    const stats = absolute === undefined ? undefined : statOf(absolute);
    return stats && stampFrom(stats);
  }

  isWriteProtected(path: string): boolean {
    const absolute = resolvePath(this.vault, path);
    try {
      for (const each of [absolute, dirname(absolute)]) fs.accessSync(each, fs.constants.W_OK);
      return false;
    } catch (error) {
      return ["EACCES", "EPERM", "EROFS"].includes(codeOf(error) ?? "");
    }
  }

  modifiedTime(path: string): number | undefined {
    const absolute = this.pathToRead(path);
    return absolute === undefined ? undefined : statOf(absolute)?.mtimeMs;
  }

  async stage(files: readonly NewFile[]): Promise<Staged[]> {
    const folder = stagingFolder(this.vault);
    const prefix = `${folder}/${randomText(12)}`;
    const named = files.map(({ path, text }, at) => ({ path, text, temporary: `${prefix}${at}` }));
    const bulk = files.length >= MIN_BULK_FLUSH && this.bulkFlush?.worksIn(folder) ? this.bulkFlush : undefined;
    const targetFolders = new Map<string, fs.Stats>();
    const written: { path: string; temporary: string; original?: fs.Stats; flushed?: Promise<void> }[] = [];
    let turn: Promise<void> | undefined;
    const writeOne = async ({ path, text, temporary }: (typeof named)[number]) => {
      const { file, original } = await this.writeTemporary(path, text, temporary, targetFolders);
      if (bulk) {
        fs.closeSync(file);
        // The heartbeat gets its turn once in a batch.
        await (turn ??= nextTurn().then(() => (turn = undefined)));
        return { path, temporary, original };
      }
      const flushed = inBackground(flush(file).finally(() => fs.closeSync(file)));
      // With many files, each batch is awaited, so that no more than one is open.
      if (files.length > MAX_BACKGROUND_FLUSHES) await flushed;
      return { path, temporary, original, flushed };
    };
    try {
      await inBatches(named, writeOne, (_file, ready) => written.push(ready));
    } catch (error) {
      for (const { temporary } of named) fs.rmSync(temporary, { force: true });
      throw error;
    }
    const allFlushed =
      bulk &&
      inBackground(
        bulk.flush(
          folder,
          named.map(({ temporary }) => temporary),
        ),
      );
    return written.map(({ path, temporary, original, flushed }) =>
      this.stagedFile(path, temporary, original, (flushed ?? allFlushed)!),
    );
  }

  async append(path: string, text: string, durability?: "flushed"): Promise<void> {
    const absolute = resolveInside(this.vault, path);
    const { O_WRONLY, O_CREAT, O_APPEND, O_NOFOLLOW } = fs.constants;
    const file = await this.inFolderOf(path, () => fs.openSync(absolute, O_WRONLY | O_CREAT | O_APPEND | O_NOFOLLOW));
    try {
      if (fs.fstatSync(file).size === 0) inheritOwner(file, absolute);
      fs.writeFileSync(file, text);
      if (durability) fs.fdatasyncSync(file);
    } finally {
      fs.closeSync(file);
    }
  }

  async move(from: string, to: string): Promise<boolean> {
    const source = resolveInside(this.vault, from);
    const target = resolveInside(this.vault, to);
    const work = (): boolean => {
      const taken = fs.lstatSync(target, { throwIfNoEntry: false });
      // Where names ignore case, renaming `Cart.md` to `cart.md` finds the file itself at the target.
      if (taken && !(foldName(from) === foldName(to) && taken.ino === fs.lstatSync(source).ino)) return false;
      this.rename(source, to);
      return true;
    };
    return this.inFolderOf(to, work, from);
  }

  /** To Obsidian's own trash folder. */
  async trash(path: string): Promise<void> {
    let target = `.trash/${path}`;
    while (!(await this.move(path, target))) target = `.trash/${path.replace(/(\.\w+)?$/, ` ${randomText(4)}$1`)}`;
  }

  async erase(path: string): Promise<void> {
    await withRetries(path, () => fs.rmSync(resolveInside(this.vault, path), { force: true }));
  }

  private pathToRead(path: string): string | undefined {
    const absolute = resolvePath(this.vault, path);
    return hasLinkAbove(this.vault, path) ? undefined : absolute;
  }

  /** Returns the open file. `folders` caches each target folder's check for links, and the stats that give its owner. */
  private async writeTemporary(
    path: string,
    text: string,
    temporary: string,
    folders: Map<string, fs.Stats>,
  ): Promise<{ file: number; original?: fs.Stats }> {
    const folder = folders.get(folderOf(path)) ?? nearestFolder(resolveInside(this.vault, path));
    folders.set(folderOf(path), folder);
    const target = resolvePath(this.vault, path);
    const original = fs.lstatSync(target, { throwIfNoEntry: false });
    if (original?.isSymbolicLink()) throw new Refusal("storage", `${path} is a symbolic link. Make it a real file.`);
    // A rename would replace a write-protected file without asking.
    if (original?.isFile()) await withRetries(path, () => requireWritable(target, path));
    return { file: writeNew(temporary, text, original?.isFile() ? original : folder), original };
  }

  private stagedFile(path: string, temporary: string, original: fs.Stats | undefined, flushed: Promise<void>): Staged {
    const target = resolvePath(this.vault, path);
    return {
      publish: async (expected) => {
        await flushed;
        return this.inFolderOf(path, () => {
          // If this change also renames the note, it was not at this path during staging, so its owner is copied now.
          if (expected !== undefined && !original) copyOwnerTo(temporary, statOf(target));
          if (expected !== undefined) return this.replace(temporary, path, expected);
          if (fs.lstatSync(target, { throwIfNoEntry: false })) return false;
          this.rename(temporary, path);
          return true;
        });
      },
      discard: () => flushed.catch(() => undefined).then(() => fs.rmSync(temporary, { force: true })),
    };
  }

  private replace(temporary: string, path: string, expected: string): boolean {
    const target = resolvePath(this.vault, path);
    if (!statOf(target)) return false;
    let old: number | undefined = fs.openSync(target, READ_FLAGS);
    try {
      const stats = fs.fstatSync(old);
      const now = textFrom(bytesIn(old, stats.size));
      if (now.text !== expected || now.unreadable) return false;
      if (!this.replacesOpenFiles || path.startsWith(STATE_FOLDER)) old = void fs.closeSync(old);
      this.rename(temporary, path);
      if (old !== undefined) old = void replacedNotes.keep(old, target, expected, stats);
      return true;
    } catch (error) {
      if (old === undefined || !["EPERM", "EBUSY", "EACCES"].includes(codeOf(error) ?? "")) throw error;
    } finally {
      if (old !== undefined) fs.closeSync(old);
    }
    // Try again with the file closed. If that fails too, our open handle was not the cause.
    this.replacesOpenFiles = false;
    try {
      return this.replace(temporary, path, expected);
    } catch (error) {
      this.replacesOpenFiles = true;
      throw error;
    }
  }

  /** A rename can't cross mounts, so there the file is copied into the target's folder and renamed from there. */
  private rename(source: string, path: string): void {
    const target = resolvePath(this.vault, path);
    try {
      return fs.renameSync(source, target);
    } catch (error) {
      if (codeOf(error) !== "EXDEV") throw error;
    }
    const { temporary, discard } = stageBeside(this.vault, path);
    try {
      const copy = writeNew(temporary, fs.readFileSync(source), fs.lstatSync(source));
      try {
        fs.fdatasyncSync(copy);
      } finally {
        fs.closeSync(copy);
      }
      // Throws if the lock has passed to another process, which empties the staging folder.
      fs.accessSync(source);
      fs.renameSync(temporary, target);
      fs.rmSync(source, { force: true });
    } finally {
      discard();
    }
  }

  /** Runs `work` with retries, and creates the folder of `path` if it is missing. Errors mention `named`. */
  private inFolderOf<T>(path: string, work: () => T, named = path): Promise<T> {
    return withRetries(named, () => {
      try {
        return work();
      } catch (error) {
        if (codeOf(error) !== "ENOENT") throw error;
        makeFolder(dirname(resolvePath(this.vault, path)));
        return work();
      }
    });
  }
}

/* eslint-enable @typescript-eslint/require-await -- The rest of the file needs no exception. */

function requireWritable(absolute: string, path: string): void {
  try {
    fs.accessSync(absolute, fs.constants.W_OK);
  } catch (error) {
    if (codeOf(error) !== "EACCES") throw error;
    throw new Error(`${path} is write-protected. Allow writing to it, and try again.`, { cause: error });
  }
}

function copyOwnerTo(path: string, original: fs.Stats | undefined): void {
  if (!original) return;
  const file = fs.openSync(path, "r+");
  try {
    copyOwner(file, original);
  } finally {
    fs.closeSync(file);
  }
}
