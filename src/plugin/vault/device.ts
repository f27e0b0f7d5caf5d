import type { App } from "obsidian";
import { randomText } from "../../domain/ids";
import type { Session } from "../../operations/session";
import { STATE_FOLDER, type Machine, type Storage } from "../../store/storage";
import type { Store } from "../../store/store";

/** What differs between a desktop, which shares the vault with bridges, and a phone. */
export interface Device {
  readonly machine: Machine;
  readonly loginName?: string;
  readonly isLinkedWorktree?: (folder: string) => boolean;
  readonly loadCode?: Session["loadCode"];
  readonly sharing?: Session["sharing"];
  storageOver(notes: Storage): Storage;
  keepSafetyCopy?(store: Store): void;
  /**
   * Calls `onChange` after each change by a bridge. Returns a function that stops it, or undefined if it can't watch.
   */
  watchJournal?(onChange: () => void): (() => void) | undefined;
}

const NAME_KEY = "vault-architect:device";

/** No bridge runs on a phone, so it needs no lock. It has its own journal folder, since a sync service may copy it. */
export function phone(app: App): Device {
  const name = (app.loadLocalStorage(NAME_KEY) as string | null) ?? `mobile-${randomText(6)}`;
  app.saveLocalStorage(NAME_KEY, name);
  return {
    machine: {
      folder: `${STATE_FOLDER}/${name}`,
      formerFolders: [],
      refresh: () => Promise.resolve(),
      lock: () =>
        Promise.resolve({
          followsEviction: false,
          isHeld: () => true,
          keepAlive: () => undefined,
          release: () => undefined,
        }),
      announce: () => undefined,
      isRunning: () => false,
      hasFolder: () => false,
    },
    storageOver: (notes) => notes,
  };
}
