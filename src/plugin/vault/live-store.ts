import { FileSystemAdapter, Notice, Platform, type App, type Component } from "obsidian";
import { messageOf } from "../../domain/refusal";
import { follower } from "../../store/follower";
import { Store } from "../../store/store";
import { phone, type Device } from "./device";
import { ObsidianStorage } from "./obsidian-storage";
import { VaultWatcher } from "./vault-watcher";

export async function thisDevice(app: App): Promise<Device> {
  const { adapter } = app.vault;
  if (!Platform.isDesktopApp || !(adapter instanceof FileSystemAdapter)) return phone(app);
  return (await import("./desktop")).desktop(adapter.getBasePath());
}

/** The vault's store, read once and then kept current until `owner` unloads. */
export async function openLiveStore(app: App, device: Device, owner: Component): Promise<Store> {
  let stopWatching: (() => void) | undefined;

  const look = async (): Promise<void> => {
    // Obsidian hears of a bridge's writes late. The journal is watched anew, since its folder can come and go.
    stopWatching?.();
    stopWatching = device.watchJournal?.(hear);
    await store.read(() => undefined);
    for (const notice of store.notices.take(noticesRead)) new Notice(notice);
  };
  const { hear, stop } = follower(() => void look().catch((error: unknown) => new Notice(messageOf(error))));
  owner.register(() => {
    stop();
    stopWatching?.();
  });

  const notes = new ObsidianStorage(app, device.isLinkedWorktree);
  const store = new Store(device.storageOver(notes), device.machine, new VaultWatcher(app, owner, notes, hear));
  const noticesRead = store.notices.cursor();
  await look();
  return store;
}
