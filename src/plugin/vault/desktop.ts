import { DiskMachine } from "../../disk/disk-machine";
import { DiskStorage } from "../../disk/disk-storage";
import { watchJournal } from "../../disk/journal-watch";
import type { HeldLock } from "../../disk/lock";
import { loginName } from "../../disk/login-name";
import { isLinkedWorktree } from "../../disk/scan";
import { resolveInside } from "../../disk/vault-path";
import { sharingOf } from "../../repository/sync/sharing";
import { keepSafetyCopy, serveRequests } from "../../repository/safety-copy/requests";
import { STATE_FOLDER, type Staged, type Storage, type VaultLock } from "../../store/storage";
import type { Device } from "./device";

/** All of the plugin's use of Node starts here, so this module is loaded only on a desktop. */
export function desktop(vault: string): Device {
  const machine = new ObsidianMachine(vault);
  return {
    machine,
    sharing: sharingOf({ vault, lock: () => machine.lockSync() }),
    loginName: loginName(),
    isLinkedWorktree: (folder) => isLinkedWorktree(`${vault}/${folder}`),
    loadCode: async (plan) => (await import("../../repository/code-from-vault")).codeFromVault(vault, plan),
    storageOver: (notes) => withStateOnDisk(notes, vault),
    keepSafetyCopy(store) {
      const copy = async (): Promise<void> =>
        (await import("../../repository/safety-copy/copy-vault")).copyVault(store, vault);
      keepSafetyCopy(store, vault, () => void serveRequests(vault, copy).catch(console.error));
    },
    watchJournal: (onChange) => watchJournal(vault, onChange),
  };
}

/**
 * Releases the lock on a reload. Obsidian keeps its process, so the lock's owner would otherwise seem alive forever.
 */
class ObsidianMachine extends DiskMachine {
  override async lock(): Promise<VaultLock> {
    return releasedOnReload(await super.lock());
  }

  override async lockSync(): Promise<HeldLock> {
    return releasedOnReload(await super.lockSync());
  }
}

function releasedOnReload<T extends HeldLock>(lock: T): T {
  const release = (): void => {
    window.removeEventListener("pagehide", release);
    lock.release();
  };
  window.addEventListener("pagehide", release);
  return { ...lock, release };
}

/** The journal and the claims are shared with bridges, so they are written as a bridge writes them. */
function withStateOnDisk(notes: Storage, vault: string): Storage {
  const disk: Storage = new DiskStorage(vault);
  /** Obsidian follows symbolic links, which could lead out of the vault. `stage` makes the same check for writes. */
  const checkInsideVault = (path: string): string => (resolveInside(vault, path), path);
  const at = (path: string): Storage => (path.startsWith(`${STATE_FOLDER}/`) ? disk : notes);
  return {
    scan: () => notes.scan(),
    list: (folder) => at(folder).list(folder),
    read: (path) => at(path).read(path),
    stamp: (path) => at(path).stamp(path),
    modifiedTime: (path) => at(path).modifiedTime?.(path),
    append: (path, text, durability) => disk.append(path, text, durability),
    move: async (from, to) => at(from).move(checkInsideVault(from), checkInsideVault(to)),
    trash: async (path) => at(path).trash(checkInsideVault(path)),
    erase: (path) => at(path).erase(path),
    isWriteProtected: (path) => disk.isWriteProtected?.(path) ?? false,
    isSurelyNoProject: (path) => notes.isSurelyNoProject?.(path) ?? false,
    surelyLinksToNone: (path, names) => notes.surelyLinksToNone?.(path, names) ?? false,
    /** Obsidian writes a note in place. A copy staged on the disk first shows that there is room for it. */
    async stage(files) {
      const [copies, staged] = await Promise.all([disk.stage(files), notes.stage(files)]);
      return files.map(({ path }, index): Staged => {
        const [copy, note] = [copies[index], staged[index]] as [Staged, Staged];
        if (at(path) === disk) return copy;
        return {
          publish: (expected) => copy.discard().then(() => note.publish(expected)),
          discard: () => copy.discard(),
        };
      });
    },
  };
}
