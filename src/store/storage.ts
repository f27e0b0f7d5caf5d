import { folderOf, isMarkdown, isMisnamedNote } from "../domain/paths";
import type { FileText } from "../notes/read-note";

/** Paths are from the vault's root, with forward slashes. */
export interface Storage {
  /** Every file for which `isTracked` holds, outside dot folders, `node_modules` and linked git worktrees. */
  scan(): Promise<string[]>;
  /** The names directly in a folder, which may be a dot folder. None if it doesn't exist. */
  list(folder: string): Promise<string[]>;
  /** Undefined if there is no such file. A file that can't be read doesn't throw: see `FileText.unreadable`. */
  read(path: string): Promise<StoredFile | undefined>;
  stamp(path: string): Promise<string | undefined>;
  /** When the file last changed, in milliseconds. Undefined if there is no such file. */
  modifiedTime?(path: string): number | undefined;
  /** Writes the texts to temporary files, so that a full disk fails before any note has changed. */
  stage(files: readonly NewFile[]): Promise<Staged[]>;
  /**
   * Stages all the files of a folder that doesn't exist yet, to be published in one step. Undefined if that can't be
   * done, and `stage` has to be used.
   */
  stageFolder?(folder: string, files: readonly NewFile[]): Promise<Staged | undefined>;
  /** Adds to one of our own files below `.architect/`, or creates it. A crash may leave part of the text. */
  append(path: string, text: string, durability?: "flushed"): Promise<void>;
  /** False if the target exists. */
  move(from: string, to: string): Promise<boolean>;
  trash(path: string): Promise<void>;
  /** Does nothing if the file is already gone. */
  erase(path: string): Promise<void>;
  /** True only if the file is known to be write-protected, or in a folder that is. */
  isWriteProtected?(path: string): boolean;
  /** True only if the note is known, without reading it, to have no `architect` property. */
  isSurelyNoProject?(path: string): boolean;
  /** True only if the note is known, without reading it, to link to none of these folded names. */
  surelyLinksToNone?(path: string, names: ReadonlySet<string>): boolean;
}

export interface StoredFile extends FileText {
  /** Like an ETag: it differs after any edit. Undefined if that can't be promised, so the file is read again. */
  readonly stamp?: string;
}

export interface NewFile {
  readonly path: string;
  readonly text: string;
}

export interface Staged {
  /** Replaces the file atomically if it still holds `expected` (undefined: if it doesn't exist). */
  publish(expected: string | undefined): Promise<boolean>;
  /** Does nothing after `publish`. */
  discard(): Promise<void>;
}

export interface Watcher {
  /** True if it may report another process's edits late, as Obsidian does. The journal is then checked too. */
  readonly lags?: boolean;
  /** Every tracked path edited before this call and not yet reported, or "unknown" if everything has to be compared. */
  changedPaths(): Promise<Iterable<string> | "unknown">;
  /** What a scan would find, if the watcher had to list the vault for its last answer. */
  takeListing?(): string[] | undefined;
}

/** Coordinates the processes that use one vault folder, on any host or container: the lock, and who is running. */
export interface Machine {
  /** `.architect/<name>`. It may differ after `refresh` or `lock`. */
  readonly folder: string;
  /** Other state folders that were used here. `lock` takes their locks too. */
  readonly formerFolders: readonly string[];
  /** Brings the folders and `isRunning` up to date. Waits a few seconds when a process has just gone silent. */
  refresh(): Promise<void>;
  lock(): Promise<VaultLock>;
  /** Makes a folder inside `folder`, which git ignores, for a write that takes no lock. */
  prepareFolder?(name: string): void;
  /** Call before writing this process's name anywhere. The process then keeps a heartbeat while any lease is active. */
  announce(leases: readonly Lease[]): void;
  isRunning(process: string): boolean;
  hasFolder(absolutePath: string): boolean;
  /** As in `Caller.repository`. */
  readonly repositoryAt?: (absolutePath: string) => string | undefined;
}

/** A state file, with the text about to be written, through which this process may hold a claim or run a workflow. */
export interface Lease extends NewFile {
  readonly isActive: (text: string) => boolean;
}

/** The vault's lock, from `Machine.lock` until `release`. */
export interface VaultLock {
  /** The previous holder was presumed dead and evicted. It may only be paused, and resume in the middle of a write. */
  readonly followsEviction: boolean;
  /** False once this process has been evicted itself. */
  isHeld(): boolean;
  /** Call often during long synchronous work, or other processes will presume this one dead. */
  keepAlive(): void;
  release(): void;
}

export const STATE_FOLDER = ".architect";
const HIDDEN = /(?:^|\/)(?:\.|node_modules\/)/;

export function isSkippedFolder(name: string): boolean {
  return name.startsWith(".") || name === "node_modules";
}

/** Notes, canvases (which link to notes), the `done` file of a research task, and folders that can't be read. */
export function isTracked(path: string): boolean {
  if (isMisnamedNote(path)) return !HIDDEN.test(`${folderOf(path)}/`);
  return (isMarkdown(path) || isCanvas(path) || path.endsWith("/done") || isFolderPath(path)) && !HIDDEN.test(path);
}

/** A folder that is a link or can't be listed is scanned and read as one unreadable file, whose path ends in a slash. */
export function isFolderPath(path: string): boolean {
  return path.endsWith("/");
}

export function isCanvas(path: string): boolean {
  return path.endsWith(".canvas");
}
