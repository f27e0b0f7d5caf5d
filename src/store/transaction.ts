import { randomId } from "../domain/ids";
import { exceedsBytes, LIMITS } from "../domain/limits";
import { foldName, nameOf } from "../domain/paths";
import { Refusal } from "../domain/refusal";
import { inBatches } from "./batches";
import type { Edit } from "./edit";
import { isTracked, STATE_FOLDER, type NewFile, type Storage, type StoredFile } from "./storage";
import type { VaultIndex } from "./vault-index";

interface OpenEdit {
  from?: NewFile;
  to?: NewFile;
}

/** The edits of one change, before they are committed. Each goes into the index at once, so later steps see it. */
export class Transaction {
  /** The id of its entry in the journal. */
  readonly id = randomId("change");
  /** The index's `projectsVersion` before the change. */
  readonly projectsVersion: number;
  /** Told how many of the files have been written, during the commit. */
  onProgress?: (done: number, total: number) => void;
  private readonly inOrder = new Set<OpenEdit>();
  private readonly byPath = new Map<string, OpenEdit>();
  private readonly loaded = new Map<string, string | undefined>();

  constructor(
    readonly index: VaultIndex,
    readonly storage: Storage,
    private readonly onEdit?: () => void,
  ) {
    this.projectsVersion = index.projectsVersion;
  }

  get edits(): Edit[] {
    return [...this.inOrder].filter(({ from, to }) => from?.path !== to?.path || from?.text !== to?.text);
  }

  /** A file outside the projects has to be `load`ed first. */
  textOf(path: string): string | undefined {
    const edit = this.byPath.get(path);
    if (edit) return edit.to?.path === path ? edit.to.text : undefined;
    return this.index.fileAt(path)?.text ?? this.loaded.get(path);
  }

  /** Reads files that the index doesn't hold, and keeps those that are `wanted`. Returns those that are unreadable. */
  async load(
    paths: readonly string[],
    wanted: (text: string, path: string) => boolean = () => true,
  ): Promise<Map<string, StoredFile>> {
    const unreadable = new Map<string, StoredFile>();
    await inBatches(
      paths.filter((path) => !this.index.fileAt(path)),
      (path) => this.readOrEraseDamaged(path),
      (path, file) => {
        if (file?.unreadable) unreadable.set(path, file);
        else if (file && wanted(file.text, path)) this.loaded.set(path, file.text);
      },
    );
    return unreadable;
  }

  write(path: string, text: string): void {
    if (exceedsBytes(text, LIMITS.noteBytes)) {
      throw new Refusal(
        "over-limit",
        `${path} would pass the limit of ${LIMITS.noteBytes} bytes for a note. Split it.`,
      );
    }
    if (!this.index.has(path)) this.requireNoCaseClash(path);
    // Half a surrogate pair has no UTF-8 form, so the file would not read back as what the index holds.
    this.open(path).to = { path, text: text.replace(/\p{Cs}/gu, "\uFFFD") };
    this.updateIndex(path);
  }

  remove(path: string): void {
    this.open(path).to = undefined;
    this.updateIndex(path);
  }

  move(from: string, to: string): void {
    this.requireNoCaseClash(to, from);
    const edit = this.open(from);
    edit.to = { path: to, text: edit.to?.text ?? "" };
    // It goes last, since an earlier edit may be what frees its new path.
    this.inOrder.delete(edit);
    this.inOrder.add(edit);
    this.byPath.set(to, edit);
    this.updateIndex(from);
    this.updateIndex(to);
  }

  /** Puts the index back as it was. */
  rollBack(): void {
    const edits = [...this.inOrder];
    for (const { from, to } of edits) {
      if (to && to.path !== from?.path && isTracked(to.path)) this.index.set(to.path, undefined);
    }
    for (const { from } of edits) if (from && isTracked(from.path)) this.index.set(from.path, { text: from.text });
  }

  /** An unreadable state file is deleted. It could never be replaced, and would block every change. */
  private async readOrEraseDamaged(path: string): Promise<StoredFile | undefined> {
    const file = await this.storage.read(path);
    if (file?.unreadable && path.startsWith(STATE_FOLDER)) await this.storage.erase(path);
    return file;
  }

  /** On macOS and Windows, paths that differ only in case are one file. */
  private requireNoCaseClash(path: string, own = path): void {
    const sameName = isTracked(path) ? this.index.pathsNamed(nameOf(path)) : [];
    const clash = sameName.find((other) => other !== own && foldName(other) === foldName(path));
    if (clash) throw new Refusal("storage", `${clash} is in the way of ${path}. Rename it first.`);
  }

  private open(path: string): OpenEdit {
    const existing = this.byPath.get(path);
    if (existing && (existing.to?.path ?? path) === path) return existing;
    const unreadable = this.index.fileAt(path)?.unreadable;
    if (unreadable) throw new Refusal("broken-note", `${path} ${unreadable}, so it was left alone.`);
    const text = this.textOf(path);
    const file = text === undefined ? undefined : { path, text };
    const edit = { from: file, to: file };
    this.inOrder.add(edit);
    this.byPath.set(path, edit);
    return edit;
  }

  private updateIndex(path: string): void {
    this.onEdit?.();
    const text = this.textOf(path);
    if (isTracked(path)) this.index.set(path, text === undefined ? undefined : { text });
  }
}
