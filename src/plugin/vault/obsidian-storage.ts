import { normalizePath, type App, type DataAdapter, type FileStats } from "obsidian";
import { baseNameOf, folderOf, foldName } from "../../domain/paths";
import { Refusal } from "../../domain/refusal";
import { maxBytesFor, notRead, textFrom, tooLarge } from "../../store/file-text";
import { isTracked, STATE_FOLDER, type NewFile, type Staged, type Storage, type StoredFile } from "../../store/storage";
import { surelyLinksToNone } from "./cached-links";
import { isSurelyNoProject } from "./project-notes";

const BOM = /^\uFEFF/;

/**
 * `Storage` over the Vault API. Obsidian's file list lags behind other programs and leaves out dot folders, so a file
 * that it doesn't list goes through the adapter.
 */
export class ObsidianStorage implements Storage {
  private readonly adapter: DataAdapter;

  constructor(
    private readonly app: App,
    private readonly isLinkedWorktree: (folder: string) => boolean = () => false,
  ) {
    this.adapter = app.vault.adapter;
  }

  scan(): Promise<string[]> {
    return Promise.resolve(this.filterTracked(this.app.vault.getFiles().map(({ path }) => path)));
  }

  filterTracked(paths: Iterable<string>): string[] {
    const isCopy = new Map([["", false]]);
    const inWorktree = (folder: string): boolean => {
      if (!isCopy.has(folder)) isCopy.set(folder, inWorktree(folderOf(folder)) || this.isLinkedWorktree(folder));
      return isCopy.get(folder) === true;
    };
    return [...paths].filter((path) => isTracked(path) && !inWorktree(folderOf(path)));
  }

  async list(folder: string): Promise<string[]> {
    if (folder !== "" && (await this.adapter.stat(folder))?.type !== "folder") return [];
    const { files, folders } = await this.adapter.list(normalizePath(folder));
    return [...files, ...folders].map(baseNameOf);
  }

  /** As bytes, since `Vault.read` drops a BOM and hides what is not UTF-8. */
  async read(path: string): Promise<StoredFile | undefined> {
    // The journal may spell a name as the disk does. Obsidian reports that file under its own spelling.
    if (path !== normalizePath(checkInsideVault(path))) return undefined;
    try {
      const bytes = new Uint8Array(await this.adapter.readBinary(path));
      return bytes.length > maxBytesFor(path) ? tooLarge(bytes) : textFrom(bytes);
    } catch (error) {
      return (await this.statOf(path)) && notRead(error);
    }
  }

  async stamp(path: string): Promise<string | undefined> {
    const stat = this.app.vault.getFileByPath(path)?.stat ?? (await this.statOf(path));
    return stat && `${stat.size} ${stat.mtime}`;
  }

  modifiedTime(path: string): number | undefined {
    return this.app.vault.getFileByPath(path)?.stat.mtime;
  }

  /** The Vault API has no temporary files, so nothing is written until `publish`. */
  stage(files: readonly NewFile[]): Promise<Staged[]> {
    return Promise.resolve(
      files.map((file) => ({
        publish: (expected) => (expected === undefined ? this.create(file) : this.replace(file, expected)),
        discard: () => Promise.resolve(),
      })),
    );
  }

  async append(path: string, text: string): Promise<void> {
    await this.makeFolderOf(path);
    // The API doesn't say whether `append` makes a missing file.
    await ((await this.adapter.exists(path)) ? this.adapter.append(path, text) : this.adapter.write(path, text));
  }

  /** Not `FileManager.renameFile`, which may wait on a dialog. The change that moves a note rewrites its links. */
  async move(from: string, to: string): Promise<boolean> {
    // On a case-insensitive disk, a rename that only changes case would find the file itself at the target.
    if (await this.adapter.exists(checkInsideVault(to), foldName(from) === foldName(to))) return false;
    await this.makeFolderOf(to);
    const file = this.app.vault.getFileByPath(from);
    await (file ? this.app.vault.rename(file, to) : this.adapter.rename(checkInsideVault(from), to));
    return true;
  }

  trash(path: string): Promise<void> {
    const file = this.app.vault.getFileByPath(path);
    return file ? this.app.fileManager.trashFile(file) : this.adapter.trashLocal(checkInsideVault(path));
  }

  async erase(path: string): Promise<void> {
    if (await this.adapter.exists(checkInsideVault(path))) await this.adapter.remove(path);
  }

  isSurelyNoProject(path: string): boolean {
    return isSurelyNoProject(this.app, path);
  }

  surelyLinksToNone(path: string, names: ReadonlySet<string>): boolean {
    return surelyLinksToNone(this.app, path, names);
  }

  private async create({ path, text }: NewFile): Promise<boolean> {
    if (await this.adapter.exists(checkInsideVault(path))) return false;
    await this.makeFolderOf(path);
    await (path.startsWith(".") ? this.adapter.write(path, text) : this.app.vault.create(path, text));
    return true;
  }

  private async replace({ path, text }: NewFile, expected: string): Promise<boolean> {
    const now = await this.read(path);
    if (now?.text !== expected || now.unreadable) return false;
    let isUnchanged = false;
    const swap = (current: string): string => {
      // `process` passes a BOM on and `read` doesn't, but the API promises neither.
      isUnchanged = current.replace(BOM, "") === expected.replace(BOM, "");
      return isUnchanged ? text : current;
    };
    const file = this.app.vault.getFileByPath(path);
    await (file ? this.app.vault.process(file, swap) : this.adapter.process(path, swap));
    return isUnchanged;
  }

  private async makeFolderOf(path: string): Promise<void> {
    const folder = folderOf(checkInsideVault(path));
    if (folder === "" || (await this.adapter.exists(folder))) return;
    await this.adapter.mkdir(folder);
    const ignore = `${STATE_FOLDER}/.gitignore`;
    if (path.startsWith(STATE_FOLDER) && !(await this.adapter.exists(ignore))) await this.adapter.write(ignore, "*\n");
  }

  private async statOf(path: string): Promise<FileStats | undefined> {
    const stat = await this.adapter.stat(path).catch(() => null);
    return stat?.type === "file" ? stat : undefined;
  }
}

/** The adapter would follow `..` out of the vault. */
function checkInsideVault(path: string): string {
  if (path.split(/[/\\]/).includes("..")) throw new Refusal("storage", `${path} is outside the vault.`);
  return path;
}
