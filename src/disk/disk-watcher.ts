import { closeSync, lstatSync, openSync, statfsSync, unlinkSync, watch, type FSWatcher } from "node:fs";
import { join } from "node:path";
import { clearTimeout, setImmediate, setTimeout } from "node:timers";
import { randomText } from "../domain/ids";
import { folderOf, joinPath } from "../domain/paths";
import { isSkippedFolder, isTracked, STATE_FOLDER, type Watcher } from "../store/storage";
import { watchForHints } from "./folder-watch";
import { isLinkedWorktree, listFolders, trackedIn, type Listing } from "./scan";
import { inStateFolder } from "./state-folder";

/** After this many events, the system's queue may have overflowed without telling us. */
const MAX_EVENTS = 2_000;
const MARKER_TIMEOUT_MS = 250;
const MAX_MISSED_MARKERS = 3;
/** ext4, XFS, Btrfs, ZFS, F2FS, bcachefs, tmpfs and overlays. Network, WSL and container mounts miss others' writes. */
const LOCAL_FILE_SYSTEMS = [0xef53, 0x58465342, 0x9123683e, 0x2fc12fc1, 0xf2f52010, 0xca451a4e, 0x01021994, 0x794c7630];
/** Linux has no recursive watch. */
const WATCHES_EACH_FOLDER = process.platform === "linux";
/**
 * Whether there is a way to know that all events so far have arrived. On macOS there is none: libuv discards the
 * system's "events dropped" notice, and a watch starts late. Events there also wait up to 50 ms to be batched.
 */
const CAN_AWAIT_EVENTS = WATCHES_EACH_FOLDER || process.platform === "win32";

/**
 * Collects the paths of edited files from file system events. Before it reports them, it makes sure that no event is
 * still on its way. Where that doesn't work, it returns "unknown", and the caller compares file stats.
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
  private hasSeenMarker = false;
  private rootInode: number | undefined;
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
    if (!CAN_AWAIT_EVENTS) {
      this.stopHints ??= this.onEvent && watchForHints(this.vault, this.onEvent);
      return "unknown";
    }
    if (this.missedMarkers >= MAX_MISSED_MARKERS) return "unknown";
    const isCaughtUp = this.isReliable && this.inodeOfRoot() === this.rootInode && (await this.awaitEvents());
    for (const path of this.possibleFolders) this.watchIfFolder(path);
    const sawAll = isCaughtUp && this.isReliable;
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
    this.watchers = [];
    this.folders = new Set();
    this.worktrees = new Set();
    this.listing = undefined;
    this.isReliable = false;
    this.hasSeenMarker = false;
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

  /**
   * Linux queues an event before the write that caused it returns. So once a marker has shown that events come at all,
   * it is enough that the event loop reads the queue again, which it does between two `setImmediate` callbacks.
   */
  private awaitEvents(): Promise<boolean> {
    if (process.platform !== "linux" || !this.hasSeenMarker) return this.waitForMarker();
    return new Promise((resolve) => setImmediate(() => setImmediate(resolve, true)));
  }

  /** Creates a file and waits for its event. Events arrive in order, so all earlier ones have then arrived too. */
  private async waitForMarker(): Promise<boolean> {
    const name = randomText(12);
    let timer: NodeJS.Timeout | undefined;
    let folderWatcher: FSWatcher | undefined;
    const seen = new Promise<boolean>((resolve) => {
      this.marker = { name, seen: () => resolve(true) };
      // After a long pause the timer fires before the pending events are read, so give them one more event loop cycle.
      timer = setTimeout(() => setImmediate(resolve, false), MARKER_TIMEOUT_MS);
    });
    try {
      inStateFolder(this.vault, "markers", (folder) => {
        if (WATCHES_EACH_FOLDER) {
          const onEvent = (event: string, seen: string | null): void => this.onFsEvent(event, STATE_FOLDER, seen);
          folderWatcher = watch(folder, { persistent: false }, onEvent).on("error", () => this.invalidate());
        }
        closeSync(openSync(`${folder}/${name}`, "w"));
        unlinkSync(`${folder}/${name}`);
      });
      this.hasSeenMarker = await seen;
      this.missedMarkers = this.hasSeenMarker ? 0 : this.missedMarkers + 1;
      return this.hasSeenMarker;
    } catch {
      return false;
    } finally {
      clearTimeout(timer);
      folderWatcher?.close();
      this.marker = undefined;
    }
  }

  private inodeOfRoot(): number | undefined {
    return lstatSync(`${this.vault}/.`, { throwIfNoEntry: false })?.ino;
  }
}
