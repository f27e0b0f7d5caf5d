import type * as api from "obsidian";
import { Adapter, FileSystemAdapter, normalizePath, statOf, type FileList } from "./adapter";
import { Events } from "./events";
import { TFile, TFolder, type TAbstractFile } from "./files";
import { withRenamedLinks } from "./links";
import { call, LAG_MS, options, touches, type Stats } from "./remote";
import { asReal } from "./strict";

type Entry = Stats & { path: string; note?: string };

const parentOf = (path: string) => path.slice(0, Math.max(0, path.lastIndexOf("/"))) || "/";
const isHidden = (path: string) => /(^|\/)\./.test(path);

/** Lists no dot folders, hears of other programs' edits late, and takes their renames for a delete and a create. */
export class Vault extends Events implements Partial<api.Vault>, FileList {
  readonly disk: Adapter = new (options.has("phone") ? Adapter : FileSystemAdapter)(this);
  readonly adapter = asReal<api.DataAdapter>(this.disk);
  /** The text of each note, for the metadata cache. */
  readonly texts = new WeakMap<TAbstractFile, string | undefined>();
  private readonly real: api.Vault = asReal<api.Vault>(this);
  private readonly files = new Map<string, TAbstractFile>([["/", new TFolder(this.real, "/")]]);
  private readonly spellings = new Map<string, string>();

  static recurseChildren(root: api.TFolder, visit: (file: api.TAbstractFile) => unknown) {
    visit(root);
    for (const child of root.children) {
      if (child instanceof TFolder) Vault.recurseChildren(child, visit);
      else visit(child);
    }
  }

  /** Fires `create` for every file, as Obsidian does before its layout is ready. */
  async load() {
    const due = new Set<string>();
    touches.addEventListener("touch", (event) => {
      const path = (event as CustomEvent<string>).detail;
      if (due.has(path)) return;
      due.add(path);
      setTimeout(() => due.delete(path) && this.disk.inTurn(() => this.reconcile(path)), LAG_MS);
    });
    await this.disk.inTurn(() => this.reconcile(""));
  }

  getAbstractFileByPath(path: string) {
    return this.files.get(path) ?? null;
  }

  getFileByPath(path: string) {
    const file = this.files.get(path);
    return file instanceof TFile ? file : null;
  }

  getAllLoadedFiles() {
    return [...this.files.values()];
  }

  getFiles() {
    return this.getAllLoadedFiles().filter((file) => file instanceof TFile);
  }

  async read(file: api.TFile) {
    return (await this.disk.read(file.path)).replace(/^\uFEFF/, "");
  }

  readBinary(file: api.TFile) {
    return this.disk.readBinary(file.path);
  }

  create(path: string, text: string) {
    return this.creating(path, () => this.disk.write(path, text));
  }

  createBinary(path: string, data: ArrayBuffer) {
    return this.creating(path, () => this.disk.writeBinary(path, data));
  }

  process(file: api.TFile, change: (text: string) => string) {
    return this.disk.process(file.path, change);
  }

  rename(file: api.TAbstractFile, path: string) {
    return this.disk.rename(file.path, path);
  }

  onDisk(path: string) {
    return this.spellings.get(path) ?? path;
  }

  async reconcile(touched: string) {
    if (isHidden(touched)) return;
    const path = normalizePath(touched);
    if (path !== "/" && !this.files.has(parentOf(path))) return void (await this.reconcile(parentOf(touched)));
    const entries = await call<Entry[]>("tree", this.onDisk(touched));
    const present = new Set(entries.map((entry) => normalizePath(entry.path)));
    for (const file of this.subtree(path).reverse()) {
      if (present.has(file.path) || file.path === "/") continue;
      this.unlink(file);
      this.trigger("delete", file);
    }
    for (const entry of entries) this.take(entry);
  }

  async renamed(from: string, to: string) {
    const moved = this.subtree(from).map((file) => ({ file, oldPath: file.path }));
    for (const { file, oldPath } of moved) {
      this.unlink(file);
      file.path = to + oldPath.slice(from.length);
      this.link(file);
    }
    for (const { file, oldPath } of moved) this.trigger("rename", file, oldPath);
    await this.reconcile(to);
  }

  private take(entry: Entry) {
    const path = normalizePath(entry.path);
    if (entry.path && path !== entry.path) this.spellings.set(path, entry.path);
    const known = this.files.get(path);
    const file = known ?? this.link(entry.folder ? new TFolder(this.real, path) : new TFile(this.real, path));
    let isModified = false;
    if (file instanceof TFile) {
      const stat = statOf(entry);
      isModified =
        stat.mtime !== file.stat.mtime || stat.size !== file.stat.size || entry.note !== this.texts.get(file);
      file.stat = stat;
      this.texts.set(file, entry.note);
    }
    if (!known || isModified) this.trigger(known ? "modify" : "create", file);
  }

  private subtree(path: string) {
    const top = this.files.get(path);
    const found: TAbstractFile[] = [];
    if (top instanceof TFolder) Vault.recurseChildren(top, (file) => found.push(file));
    else if (top) found.push(top);
    return found;
  }

  private link(file: TAbstractFile) {
    this.files.set(file.path, file);
    file.parent = this.files.get(parentOf(file.path)) as TFolder;
    file.parent.children.push(file);
    return file;
  }

  private unlink(file: TAbstractFile) {
    this.files.delete(file.path);
    file.parent?.children.splice(file.parent.children.indexOf(file), 1);
    file.parent = null;
  }

  private async creating(path: string, write: () => Promise<void>) {
    if (/[\\:]/.test(path)) throw new Error("File name cannot contain any of the following characters: \\ / :");
    if (await this.disk.exists(path)) throw new Error("File already exists.");
    await write();
    return this.getFileByPath(path)!;
  }
}

export class FileManager extends Events implements Partial<api.FileManager> {
  constructor(private readonly vault: Vault) {
    super();
  }

  /** Updates the links to a note, and an alias with them if it was the note's name. Nothing in a `.base` is updated. */
  async renameFile(file: api.TAbstractFile, path: string) {
    const before = file.path;
    await this.vault.rename(file, path);
    if (!(file instanceof TFile)) return;
    for (const note of this.vault.getFiles().filter(({ extension }) => extension === "md")) {
      await this.vault.process(note, (text) => withRenamedLinks(text, before, path));
    }
  }

  trashFile(file: api.TAbstractFile) {
    return this.vault.disk.trashLocal(file.path);
  }

  /** As with the default setting, at the vault's root. */
  async getAvailablePathForAttachment(name: string) {
    let path = name;
    for (let copy = 1; this.vault.getFileByPath(path); copy++) path = name.replace(/(\.\w+)?$/, ` ${copy}$1`);
    return path;
  }
}
