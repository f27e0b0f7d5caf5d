import type { Staged, Storage, VaultLock } from "./storage";

/** The lock passed to another process while this one was paused, or was deleted. */
export class LockLost extends Error {
  constructor() {
    super("another process took over the vault's lock");
  }
}

/** Wraps a storage so that reads and writes keep the current lock alive, and writes fail once that lock is lost. */
export function fenced(storage: Storage, currentLock: () => VaultLock | undefined): Storage {
  const mayWrite = (): boolean => (currentLock()?.keepAlive(), currentLock()?.isHeld() ?? true);
  const guard =
    <Args extends unknown[], Result>(write: (...args: Args) => Promise<Result>) =>
    (...args: Args): Promise<Result> =>
      mayWrite() ? write(...args) : Promise.reject(new LockLost());
  const guardStaged = (staged: Staged): Staged => ({
    publish: guard((expected) => staged.publish(expected)),
    discard: () => staged.discard(),
  });
  return {
    scan: () => storage.scan(),
    list: (folder) => storage.list(folder),
    read: (path) => (currentLock()?.keepAlive(), storage.read(path)),
    stamp: (path) => storage.stamp(path),
    isWriteProtected: storage.isWriteProtected?.bind(storage),
    isSurelyNoProject: storage.isSurelyNoProject?.bind(storage),
    surelyLinksToNone: storage.surelyLinksToNone?.bind(storage),
    stage: async (files) => (await storage.stage(files)).map(guardStaged),
    stageFolder: async (folder, files) => {
      const staged = await storage.stageFolder?.(folder, files);
      return staged && guardStaged(staged);
    },
    append: guard((path, text, durability) => storage.append(path, text, durability)),
    move: guard((from, to) => storage.move(from, to)),
    trash: guard((path) => storage.trash(path)),
    erase: guard((path) => storage.erase(path)),
  };
}
