import { TFolder, Vault, type App, type Component, type TAbstractFile } from "obsidian";
import { isTracked, type Watcher } from "../../store/storage";
import type { ObsidianStorage } from "./obsidian-storage";
import { mayBeProject } from "./project-notes";

/** Collects Obsidian's file events. Make it once the layout is ready: before that, every file is "created". */
export class VaultWatcher implements Watcher {
  readonly lags = true;
  private paths = new Set<string>();

  constructor(
    { vault, metadataCache }: App,
    owner: Component,
    private readonly storage: ObsidianStorage,
    private readonly onEvent: () => void,
  ) {
    const events = [
      vault.on("create", ({ path }) => this.markChanged(path)),
      vault.on("modify", ({ path }) => this.markChanged(path)),
      vault.on("delete", (file) => this.markMoved(file, file.path)),
      vault.on("rename", (file, oldPath) => this.markMoved(file, oldPath)),
      // While the cache was out of date, `isSurelyNoProject` may have made the store skip this note.
      metadataCache.on("changed", ({ path }, _text, cache) => mayBeProject(cache) && this.markChanged(path)),
    ];
    for (const event of events) owner.registerEvent(event);
  }

  changedPaths(): Promise<string[]> {
    const { paths } = this;
    this.paths = new Set();
    return Promise.resolve(this.storage.filterTracked(paths));
  }

  private markChanged(path: string): void {
    if (!isTracked(path)) return;
    this.paths.add(path);
    this.onEvent();
  }

  /** The API doesn't promise an event for each file that goes with a folder. */
  private markMoved(file: TAbstractFile, oldPath: string): void {
    const markBothPaths = ({ path }: TAbstractFile): void => {
      this.markChanged(path);
      this.markChanged(oldPath + path.slice(file.path.length));
    };
    if (file instanceof TFolder) Vault.recurseChildren(file, markBothPaths);
    else markBothPaths(file);
  }
}
