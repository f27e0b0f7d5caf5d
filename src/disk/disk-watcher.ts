import { closeSync, linkSync, lstatSync, openSync, statfsSync, unlinkSync, watch, type FSWatcher } from "node:fs";
import { join } from "node:path";
import { clearTimeout, setTimeout } from "node:timers";
import { folderOf, joinPath } from "../domain/paths";
import { isSkippedFolder, isTracked, type Watcher } from "../store/storage";
import { watchForHints } from "./edit-hints";
import { uniqueName } from "./unique-name";
import { isLinkedWorktree, listFolders, trackedIn, type Listing } from "./scan";
import { IGNORE_FILE, inStateFolder } from "./state-folder";

/** Past this, the system may have dropped events without a word. */
const BURST = 2_000;
const MARKER_MS = 250;
const MOST_MISSED_MARKERS = 3;
/** ext4, XFS, Btrfs, ZFS, F2FS, bcachefs, tmpfs and overlays. Network, WSL and container mounts miss others' writes. */
const LOCAL_FILE_SYSTEMS = [0xef53, 0x58465342, 0x9123683e, 0x2fc12fc1, 0xf2f52010, 0xca451a4e, 0x01021994, 0x794c7630];
/** Linux has no recursive watch, but it keeps the events of all of a process's watches in one ordered queue. */
const BY_FOLDER = process.platform === "linux";
/**
 * Whether a marker's event proves that all earlier events have come. On macOS it doesn't: libuv discards the system's
 * "events dropped", and a watch starts late. A marker would also wait up to 50 ms there for its batch.
 */
const MARKERS_PROVE = BY_FOLDER || process.platform === "win32";

/**
 * Learns of edits from the system, and proves that it has heard them all by waiting for a marker of its own. Where that
 * proves nothing, it answers "unknown" at once, and file stats are compared.
 */
export class DiskWatcher implements Watcher {
  private watchers: FSWatcher[] = [];
  private folders = new Set<string>();
  private worktrees = new Set<string>();
  private paths = new Set<string>();
  /** Named like notes, but a folder may be too. Asking the disk waits for a call, since every change wakes every process. */
  private unchecked = new Set<string>();
  private listing: string[] | undefined;
  private events = 0;
  private trusted = false;
  private missedMarkers = 0;
  private rootInode: number | undefined;
  private markerWatcher: FSWatcher | undefined;
  private marker: { name: string; heard: () => void } | undefined;
  private stopHints: (() => void) | undefined;

  /** `onEvent` is for those who follow the vault without being asked. */
  constructor(
    private readonly vault: string,
    private readonly onEvent?: () => void,
  ) {}

  /** False when edits may come with no event, so that a follower has to look now and then. */
  get isListening(): boolean {
    return this.stopHints !== undefined || (this.watchers.length > 0 && this.missedMarkers < MOST_MISSED_MARKERS);
  }

  async changedPaths(): Promise<Iterable<string> | "unknown"> {
    if (!MARKERS_PROVE) {
      this.stopHints ??= this.onEvent && watchForHints(this.vault, this.onEvent);
      return "unknown";
    }
    if (this.missedMarkers >= MOST_MISSED_MARKERS) return "unknown";
    const heardMarker = this.trusted && this.inodeOfRoot() === this.rootInode && (await this.hearMarker());
    for (const path of this.unchecked) this.enterIfFolder(path);
    const heardAll = heardMarker && this.trusted;
    const { paths } = this;
    this.paths = new Set();
    this.unchecked = new Set();
    this.events = 0;
    if (heardAll) return [...paths].filter((path) => !this.isInWorktree(path));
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
    this.trusted = false;
  }

  private start(): void {
    this.close();
    try {
      if (BY_FOLDER && !LOCAL_FILE_SYSTEMS.includes(statfsSync(this.vault).type >>> 0)) return;
      this.rootInode = this.inodeOfRoot();
      this.listing = trackedIn(this.enter(""));
      this.trusted = true;
    } catch {
      // No such folder yet, or no watches left: file stats are compared instead.
      this.close();
    }
  }

  /** Watches a folder and those below it. */
  private enter(top: string): Listing[] {
    const listings = listFolders(this.vault, top, (folder) => this.watchFolder(folder));
    for (const { folder, isWorktree } of listings) if (isWorktree) this.worktrees.add(folder);
    return listings;
  }

  private watchFolder(folder: string): void {
    this.folders.add(folder);
    if (!BY_FOLDER && folder !== "") return;
    const options = { persistent: false, recursive: !BY_FOLDER };
    const watcher = watch(join(this.vault, folder), options, (event, name) => this.hear(event, folder, name));
    this.watchers.push(watcher.on("error", () => this.distrust()));
  }

  private hear(event: string, folder: string, name: string | null): void {
    if (name === null || ++this.events > BURST) return this.distrust();
    const path = joinPath(folder, name.replaceAll("\\", BY_FOLDER ? "\\" : "/"));
    if (this.marker && path.endsWith(this.marker.name)) return this.marker.heard();
    if (path.endsWith("/.git") && (BY_FOLDER || event === "rename")) return this.distrust();
    if (path.split("/").some(isSkippedFolder)) return;
    // A folder that comes or goes takes its notes along with no event for them.
    if (event === "rename" && this.folders.has(path)) return this.distrust();
    if (isTracked(path)) {
      this.paths.add(path);
      if (event === "rename") this.unchecked.add(path);
      this.onEvent?.();
    } else if (event === "rename") {
      this.enterIfFolder(path);
    }
  }

  private enterIfFolder(path: string): void {
    try {
      const stats = lstatSync(`${this.vault}/${path}`, { throwIfNoEntry: false });
      if (stats?.isSymbolicLink()) return this.distrust();
      const isFolder = stats?.isDirectory();
      const paths = isFolder && !this.worktrees.has(folderOf(path)) ? trackedIn(this.enter(path)) : [];
      for (const each of paths) this.paths.add(each);
      if (paths.length > 0) this.onEvent?.();
    } catch {
      this.distrust();
    }
  }

  private isInWorktree(path: string): boolean {
    if (BY_FOLDER) return this.worktrees.has(folderOf(path));
    const folder = folderOf(path);
    return folder !== "" && (isLinkedWorktree(join(this.vault, folder)) || this.isInWorktree(folder));
  }

  private distrust(): void {
    this.trusted = false;
    this.onEvent?.();
  }

  private async hearMarker(): Promise<boolean> {
    const name = uniqueName();
    let timer: NodeJS.Timeout | undefined;
    const heard = new Promise<boolean>((resolve) => {
      this.marker = { name, heard: () => resolve(true) };
      // After a long pause the timer is due before the events are read, so they get one more turn.
      timer = setTimeout(() => setImmediate(resolve, false), MARKER_MS);
    });
    try {
      this.dropMarker(name);
      const inTime = await heard;
      this.missedMarkers = inTime ? 0 : this.missedMarkers + 1;
      return inTime;
    } catch {
      return false;
    } finally {
      clearTimeout(timer);
      this.marker = undefined;
    }
  }

  private dropMarker(name: string): void {
    inStateFolder(this.vault, "markers", (folder) => {
      // Watched only for the moment, so that other processes' markers never wake this one.
      this.markerWatcher?.close();
      if (BY_FOLDER) {
        this.markerWatcher = watch(folder, { persistent: false }, (_event, heard) => {
          if (heard !== name) return;
          this.markerWatcher?.close();
          this.marker?.heard();
        }).on("error", () => this.distrust());
        // A second name for a file costs far less than a new file, most of all on ext4 after many deletions.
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
