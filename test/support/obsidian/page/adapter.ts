import type * as api from "obsidian";
import { call, facts, type Stats } from "./remote";
import { Strict } from "./strict";

export function normalizePath(path: string) {
  const slashed = path.replace(/[\\/]+/g, "/").replace(/^\/|\/$/g, "") || "/";
  return slashed.replace(/[\u00A0\u202F]/g, " ").normalize();
}

/** Tells the file list at once about each write through the adapter. */
export interface FileList {
  reconcile(path: string): Promise<void>;
  renamed(from: string, to: string): Promise<void>;
  /** The disk's spelling of a path, which may be in another Unicode form. */
  onDisk(path: string): string;
}

/** A phone's adapter. Writes are in place, make no folders, and run one at a time. */
export class Adapter extends Strict implements Partial<api.DataAdapter> {
  private queue: Promise<unknown> = Promise.resolve();

  constructor(private readonly files: FileList) {
    super();
  }

  async exists(path: string) {
    return (await this.stat(path)) !== null;
  }

  async stat(path: string): Promise<api.Stat | null> {
    const stats = await this.fs<Stats | undefined>("statSync", path, { throwIfNoEntry: false });
    return stats ? { type: stats.folder ? "folder" : "file", ...statOf(stats) } : null;
  }

  async list(folder: string) {
    const listed: api.ListedFiles = { files: [], folders: [] };
    const paths = (await this.fs<string[]>("readdirSync", folder)).map((name) => normalizePath(`${folder}/${name}`));
    const stats = await Promise.all(paths.map((path) => this.stat(path)));
    paths.forEach((path, at) => listed[stats[at]?.type === "folder" ? "folders" : "files"].push(path));
    return listed;
  }

  read(path: string) {
    return this.fs<string>("readFileSync", path, "utf8");
  }

  async readBinary(path: string) {
    const binary = atob(await call<string>("readBytes", this.full(path)));
    const bytes = new Uint8Array(binary.length);
    for (let at = 0; at < binary.length; at++) bytes[at] = binary.charCodeAt(at);
    return bytes.buffer;
  }

  write(path: string, text: string) {
    return this.changing(path, () => this.fs<void>("writeFileSync", path, text));
  }

  append(path: string, text: string) {
    return this.changing(path, () => this.fs<void>("appendFileSync", path, text));
  }

  writeBinary(path: string, data: ArrayBuffer) {
    const binary = Array.from(new Uint8Array(data), (byte) => String.fromCharCode(byte)).join("");
    return this.changing(path, () => call<void>("writeBytes", this.full(path), btoa(binary)));
  }

  process(path: string, change: (text: string) => string) {
    return this.changing(path, async () => {
      const before = await this.read(path);
      const after = change(before);
      if (after !== before) await this.fs("writeFileSync", path, after);
      return after;
    });
  }

  mkdir(path: string) {
    return this.changing(path, () => this.fs<void>("mkdirSync", path, { recursive: true }));
  }

  remove(path: string) {
    return this.changing(path, () => this.fs<void>("unlinkSync", path));
  }

  rename(from: string, to: string) {
    return this.inTurn(async () => {
      if (await this.exists(to)) throw new Error("Destination file already exists!");
      await this.fs("renameSync", from, this.full(to));
      await this.files.renamed(from, to);
    });
  }

  trashLocal(path: string) {
    return this.changing(path, async () => {
      const name = path.slice(path.lastIndexOf("/") + 1);
      await this.fs("mkdirSync", ".trash", { recursive: true });
      let target = `.trash/${name}`;
      for (let copy = 2; await this.exists(target); copy++)
        target = `.trash/${name.replace(/(\.\w+)?$/, ` ${copy}$1`)}`;
      await this.fs("renameSync", path, this.full(target));
    });
  }

  inTurn<T>(work: () => Promise<T>) {
    const turn = this.queue.then(work);
    this.queue = turn.catch(() => undefined);
    return turn;
  }

  private changing<T>(path: string, work: () => Promise<T>) {
    return this.inTurn(() => work().finally(() => this.files.reconcile(path)));
  }

  private full(path: string) {
    return `${facts.vault}/${this.files.onDisk(path)}`;
  }

  private fs<T>(name: string, path: string, ...rest: unknown[]) {
    return call<T>("fs", name, this.full(path), ...rest);
  }
}

export class FileSystemAdapter extends Adapter implements Partial<api.FileSystemAdapter> {
  getBasePath() {
    return facts.vault;
  }
}

export function statOf({ size, mtimeMs, birthtimeMs }: Stats): api.FileStats {
  return { size, mtime: Math.round(mtimeMs), ctime: Math.round(birthtimeMs) };
}
