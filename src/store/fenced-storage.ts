import type { Storage, VaultLock } from "./storage";

/** The lock passed to another process while this one was paused, or was deleted. */
export class LockLost extends Error {
  constructor() {
    super("another process took over the vault's lock");
  }
}

/** During a turn, each step keeps it alive, and a write is refused once it is lost. */
export function fenced(storage: Storage, turn: () => VaultLock | undefined): Storage {
  const mayWrite = (): boolean => (turn()?.keepAlive(), turn()?.isHeld() ?? true);
  const guard =
    <Args extends unknown[], Result>(write: (...args: Args) => Promise<Result>) =>
    (...args: Args): Promise<Result> =>
      mayWrite() ? write(...args) : Promise.reject(new LockLost());
  return {
    scan: () => storage.scan(),
    list: (folder) => storage.list(folder),
    read: (path) => (turn()?.keepAlive(), storage.read(path)),
    stamp: (path) => storage.stamp(path),
    isSurelyNoProject: storage.isSurelyNoProject?.bind(storage),
    surelyLinksToNone: storage.surelyLinksToNone?.bind(storage),
    stage: async (files) =>
      (await storage.stage(files)).map((staged) => ({
        publish: guard((expected) => staged.publish(expected)),
        discard: () => staged.discard(),
      })),
    append: guard((path, text, durability) => storage.append(path, text, durability)),
    move: guard((from, to) => storage.move(from, to)),
    trash: guard((path) => storage.trash(path)),
    erase: guard((path) => storage.erase(path)),
  };
}
