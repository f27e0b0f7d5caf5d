import * as fs from "node:fs";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { randomText } from "../domain/ids";
import { folderOf, foldName } from "../domain/paths";
import { inBatches } from "../store/batches";
import { mostBytesIn } from "../store/file-text";
import type { NewFile, Staged, Storage, StoredFile } from "../store/storage";
import { readFile, stampFrom, statOf } from "./read-file";
import { withRetries } from "./retry";
import { listFolders, trackedIn } from "./scan";
import { codeOf } from "./error-code";
import { freshName } from "./fresh-name";
import { inStateFolder } from "./state-folder";
import { resolveInside, resolvePath } from "./vault-path";

const FEW = 8;
const flush = promisify(fs.fdatasync);

/* eslint-disable @typescript-eslint/require-await -- Node's synchronous calls are several times faster on small files. */

/** `Storage` over a folder. */
export class DiskStorage implements Storage {
  private swept = false;

  constructor(private readonly vault: string) {}

  async scan(): Promise<string[]> {
    return trackedIn(listFolders(this.vault, ""));
  }

  async list(folder: string): Promise<string[]> {
    try {
      return fs.readdirSync(resolvePath(this.vault, folder));
    } catch (error) {
      if (codeOf(error) === "ENOENT" || codeOf(error) === "ENOTDIR") return [];
      throw error;
    }
  }

  async read(path: string): Promise<StoredFile | undefined> {
    return readFile(resolvePath(this.vault, path), mostBytesIn(path));
  }

  async stamp(path: string): Promise<string | undefined> {
    const stats = statOf(resolvePath(this.vault, path));
    return stats && stampFrom(stats);
  }

  async stage(files: readonly NewFile[]): Promise<Staged[]> {
    const folder = inStateFolder(this.vault, "staged", (staged) => (fs.accessSync(staged), staged));
    // Only the lock's holder stages, so whatever lies here was left by a crash.
    if (!this.swept) empty(folder);
    this.swept = true;
    const staged: Staged[] = [];
    try {
      await inBatches(
        files.map((file) => ({ ...file, temporary: `${folder}/${freshName()}` })),
        ({ path, text, temporary }) => this.stageOne(path, text, temporary, files.length > FEW),
        (_file, ready) => staged.push(ready),
      );
    } catch (error) {
      empty(folder);
      throw error;
    }
    return staged;
  }

  async append(path: string, text: string, durability?: "flushed"): Promise<void> {
    const absolute = resolveInside(this.vault, path);
    const { O_WRONLY, O_CREAT, O_APPEND, O_NOFOLLOW } = fs.constants;
    const file = await inFolderOf(absolute, () => fs.openSync(absolute, O_WRONLY | O_CREAT | O_APPEND | O_NOFOLLOW));
    try {
      fs.writeFileSync(file, text);
      if (durability) fs.fdatasyncSync(file);
    } finally {
      fs.closeSync(file);
    }
  }

  async move(from: string, to: string): Promise<boolean> {
    const source = resolveInside(this.vault, from);
    const target = (folderOf(from) === folderOf(to) ? resolvePath : resolveInside)(this.vault, to);
    return inFolderOf(target, () => {
      const taken = fs.lstatSync(target, { throwIfNoEntry: false });
      // Where names ignore case, a change of case finds the file itself in the way.
      if (taken && !(foldName(from) === foldName(to) && taken.ino === fs.lstatSync(source).ino)) return false;
      fs.renameSync(source, target);
      return true;
    });
  }

  /** To Obsidian's own trash folder. */
  async trash(path: string): Promise<void> {
    let target = `.trash/${path}`;
    while (!(await this.move(path, target))) target = `.trash/${path.replace(/(\.\w+)?$/, ` ${randomText(4)}$1`)}`;
  }

  async erase(path: string): Promise<void> {
    await withRetries(() => fs.rmSync(resolveInside(this.vault, path), { force: true }));
  }

  private async stageOne(path: string, text: string, temporary: string, isOneOfMany: boolean): Promise<Staged> {
    const target = resolveInside(this.vault, path);
    const mode = statOf(target)?.mode;
    // A rename would replace a write-protected file without asking.
    if (mode !== undefined) fs.accessSync(target, fs.constants.W_OK);
    const file = fs.openSync(temporary, "wx", mode);
    try {
      fs.writeFileSync(file, text);
      // The umask may have taken part of it away.
      if (mode !== undefined) fs.fchmodSync(file, mode);
    } catch (error) {
      fs.closeSync(file);
      throw error;
    }
    // A few files are flushed while the journal is. Of many, no more than a batch may be open.
    const flushed = flush(file).finally(() => fs.closeSync(file));
    const settled = flushed.catch(() => undefined);
    if (isOneOfMany) await flushed;
    return {
      async publish(expected) {
        await flushed;
        return inFolderOf(target, () => {
          if (!holds(target, expected)) return false;
          fs.renameSync(temporary, target);
          return true;
        });
      },
      discard: () => settled.then(() => fs.rmSync(temporary, { force: true })),
    };
  }
}

/* eslint-enable @typescript-eslint/require-await -- The rest of the file needs no exception. */

/** With no text: whether the name is free, also of links and folders. */
function holds(path: string, text: string | undefined): boolean {
  if (text === undefined) return !fs.lstatSync(path, { throwIfNoEntry: false });
  const file = readFile(path, Infinity);
  return file?.text === text && !file.unreadable;
}

/** Makes the file's folder if it is missing. */
function inFolderOf<T>(path: string, work: () => T): Promise<T> {
  return withRetries(() => {
    try {
      return work();
    } catch (error) {
      if (codeOf(error) !== "ENOENT") throw error;
      fs.mkdirSync(dirname(path), { recursive: true });
      return work();
    }
  });
}

function empty(folder: string): void {
  for (const name of fs.readdirSync(folder)) fs.rmSync(join(folder, name), { force: true });
}
