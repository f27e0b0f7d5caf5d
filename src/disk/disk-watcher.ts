import { closeSync, linkSync, lstatSync, openSync, statfsSync, unlinkSync, watch, type FSWatcher } from "node:fs";
import { join } from "node:path";
import { clearTimeout, setTimeout } from "node:timers";
import { randomText } from "../domain/ids";
import { folderOf, joinPath } from "../domain/paths";
import { isSkippedFolder, isTracked, type Watcher } from "../store/storage";
import { watchForHints } from "./folder-watch";
import { isLinkedWorktree, listFolders, trackedIn, type Listing } from "./scan";
import { IGNORE_FILE, inStateFolder } from "./state-folder";

/** After this many events, the system's queue may have overflowed without telling us. */
const MAX_EVENTS = 2_000;
const MARKER_TIMEOUT_MS = 250;
const MAX_MISSED_MARKERS = 3;
/** ext4, XFS, Btrfs, ZFS, F2FS, bcachefs, tmpfs and overlays. Network, WSL and container mounts miss others' writes. */
const LOCAL_FILE_SYSTEMS = [0xef53, 0x58465342, 0x9123683e, 0x2fc12fc1, 0xf2f52010, 0xca451a4e, 0x01021994, 0x794c7630];
/** Linux has no recursive watch, but it keeps the events of all of a process's watches in one ordered queue. */
const WATCHES_EACH_FOLDER = process.platform === "linux";
/**
 * Whether a marker's event proves that all earlier events have arrived. On macOS it doesn't: libuv discards the
 * system's "events dropped" notice, and a watch starts late. Events there also wait up to 50 ms to be batched.
 */
const USES_MARKERS = WATCHES_EACH_FOLDER || process.platform === "win32";

/**
 * Collects the paths of edited files from file system events. Before it reports them, it creates a marker file and
 * waits for that file's event: events arrive in order, so no earlier one is still on its way. Where that doesn't work,
 * it returns "unknown", and the caller compares file stats.
 */
export class DiskWatcher implements Watcher {
  private watchers: FSWatcher[] = [];
  private folders = new Set<string>();
  private worktrees = new Set<string>();
  private paths = new Set<string>();
  /**
   * New paths that look like notes, but could be folders named `X.md`. They are checked at the next call and not at
   * each event, since every process gets an event for every change.
   */
  private possibleFolders = new Set<string>();
  private listing: string[] | undefined;
  private events = 0;
  private isReliable = false;
  private missedMarkers = 0;
  private rootInode: number | undefined;
  private markerWatcher: FSWatcher | undefined;
  private marker: { name: string; seen: () => void } | undefined;
  private stopHints: (() => void) | undefined;

  /** `onEvent` is called as edits happen, for callers that update a live view. */
  constructor(
    private readonly vault: string,
    private readonly onEvent?: () => void,
  ) {}

  /** False if edits may happen with no event, so that a live view has to poll. */
  get isListening(): boolean {
    return this.stopHints !== undefined || (this.watchers.length > 0 && this.missedMarkers < MAX_MISSED_MARKERS);
  }

  async changedPaths(): Promise<Iterable<string> | "unknown"> {
    if (!USES_MARKERS) {
      this.stopHints ??= this.onEvent && watchForHints(this.vault, this.onEvent);
      return "unknown";
    }
    if (this.missedMarkers >= MAX_MISSED_MARKERS) return "unknown";
    const sawMarker = this.isReliable && this.inodeOfRoot() === this.rootInode && (await this.waitForMarker());
    for (const path of this.possibleFolders) this.watchIfFolder(path);
    const sawAll = sawMarker && this.isReliable;
    const { paths } = this;
    this.paths = new Set();
    this.possibleFolders = new Set();
    this.events = 0;
    if (sawAll) return [...paths].filter((path) => !this.isInWorktree(path));
    this.start();
    return "unknown";
  }

  takeListing(): string[] | undefined {
    const { listing } = this;
    this.listing = undefined;
    return listing;
  }

  close(): void {
    this.stopHints?.();
    this.stopHints = undefined;
    for (const watcher of this.watchers) watcher.close();
    this.markerWatcher?.close();
    this.markerWatcher = undefined;
    this.watchers = [];
    this.folders = new Set();
    this.worktrees = new Set();
    this.listing = undefined;
    this.isReliable = false;
  }

  private start(): void {
    this.close();
    try {
      if (WATCHES_EACH_FOLDER && !LOCAL_FILE_SYSTEMS.includes(statfsSync(this.vault).type >>> 0)) return;
      this.rootInode = this.inodeOfRoot();
      this.listing = trackedIn(this.watchTree(""));
      this.isReliable = true;
    } catch {
      // No such folder yet, or no watches left: file stats are compared instead.
      this.close();
    }
  }

  /** Watches a folder and those below it. */
  private watchTree(top: string): Listing[] {
    const listings = listFolders(this.vault, top, (folder) => this.watchFolder(folder));
    for (const { folder, isWorktree } of listings) if (isWorktree) this.worktrees.add(folder);
    return listings;
  }

  private watchFolder(folder: string): void {
    this.folders.add(folder);
    if (!WATCHES_EACH_FOLDER && folder !== "") return;
    const options = { persistent: false, recursive: !WATCHES_EACH_FOLDER };
    const watcher = watch(join(this.vault, folder), options, (event, name) => this.onFsEvent(event, folder, name));
    this.watchers.push(watcher.on("error", () => this.invalidate()));
  }

  private onFsEvent(event: string, folder: string, name: string | null): void {
    if (name === null || ++this.events > MAX_EVENTS) return this.invalidate();
    const path = joinPath(folder, name.replaceAll("\\", WATCHES_EACH_FOLDER ? "\\" : "/"));
    if (this.marker && path.endsWith(this.marker.name)) return this.marker.seen();
    if (path.endsWith("/.git") && (WATCHES_EACH_FOLDER || event === "rename")) return this.invalidate();
    if (path.split("/").some(isSkippedFolder) && !isTracked(path)) return;
    // When a folder is moved or deleted, the notes in it get no events of their own.
    if (event === "rename" && this.folders.has(path)) return this.invalidate();
    if (isTracked(path)) {
      this.paths.add(path);
      if (event === "rename") this.possibleFolders.add(path);
      this.onEvent?.();
    } else if (event === "rename") {
      this.watchIfFolder(path);
    }
  }

  private watchIfFolder(path: string): void {
    try {
      const stats = lstatSync(`${this.vault}/${path}`, { throwIfNoEntry: false });
      if (stats?.isSymbolicLink()) return this.invalidate();
      const isFolder = stats?.isDirectory();
      const paths = isFolder && !this.worktrees.has(folderOf(path)) ? trackedIn(this.watchTree(path)) : [];
      for (const each of paths) this.paths.add(each);
      if (paths.length > 0) this.onEvent?.();
    } catch {
      this.invalidate();
    }
  }

  private isInWorktree(path: string): boolean {
    if (WATCHES_EACH_FOLDER) return this.worktrees.has(folderOf(path));
    const folder = folderOf(path);
    return folder !== "" && (isLinkedWorktree(join(this.vault, folder)) || this.isInWorktree(folder));
  }

  private invalidate(): void {
    this.isReliable = false;
    this.onEvent?.();
  }

  private async waitForMarker(): Promise<boolean> {
    const name = randomText(12);
    let timer: NodeJS.Timeout | undefined;
    const seen = new Promise<boolean>((resolve) => {
      this.marker = { name, seen: () => resolve(true) };
      // After a long pause the timer fires before the pending events are read, so give them one more event loop cycle.
      timer = setTimeout(() => setImmediate(resolve, false), MARKER_TIMEOUT_MS);
    });
    try {
      this.writeMarker(name);
      const inTime = await seen;
      this.missedMarkers = inTime ? 0 : this.missedMarkers + 1;
      return inTime;
    } catch {
      return false;
    } finally {
      clearTimeout(timer);
      this.marker = undefined;
    }
  }

  private writeMarker(name: string): void {
    inStateFolder(this.vault, "markers", (folder) => {
      // The folder is watched only until our marker arrives, so that other processes' markers don't wake this one.
      this.markerWatcher?.close();
      if (WATCHES_EACH_FOLDER) {
        this.markerWatcher = watch(folder, { persistent: false }, (_event, seen) => {
          if (seen !== name) return;
          this.markerWatcher?.close();
          this.marker?.seen();
        }).on("error", () => this.invalidate());
        // A hard link is far cheaper than a new file, most of all on ext4 after many deletions.
        linkSync(`${this.vault}/${IGNORE_FILE}`, `${folder}/${name}`);
      } else {
        closeSync(openSync(`${folder}/${name}`, "w"));
      }
      unlinkSync(`${folder}/${name}`);
    });
  }

  private inodeOfRoot(): number | undefined {
    return lstatSync(`${this.vault}/.`, { throwIfNoEntry: false })?.ino;
  }
}
