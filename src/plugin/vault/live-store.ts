import { FileSystemAdapter, Notice, Platform, type App, type Component } from "obsidian";
import { messageOf } from "../../domain/refusal";
import { debounce } from "../../store/debounce";
import { Store } from "../../store/store";
import { phone, type Device } from "./device";
import { ObsidianStorage } from "./obsidian-storage";
import { VaultWatcher } from "./vault-watcher";

export async function detectDevice(app: App): Promise<Device> {
  const { adapter } = app.vault;
  // A desktop that emulates a phone is still the desktop app, but gives plugins none of Node's modules.
  if (!Platform.isDesktopApp || Platform.isMobile || !(adapter instanceof FileSystemAdapter)) return phone(app);
  return (await import("./desktop")).desktop(adapter.getBasePath());
}

/** The vault's store, read once and then kept current until `owner` unloads. */
export async function openLiveStore(app: App, device: Device, owner: Component): Promise<Store> {
  const refresh = async (): Promise<void> => {
    await store.read(() => undefined);
    for (const notice of store.notices.take(noticesRead)) new Notice(notice);
  };
  const { trigger, stop } = debounce(() => void refresh().catch((error: unknown) => new Notice(messageOf(error))));
  // Obsidian's own events report a bridge's writes late.
  const stopWatching = device.watchJournal?.(trigger);
  owner.register(() => {
    stop();
    stopWatching?.();
  });

  const notes = new ObsidianStorage(app, device.isLinkedWorktree);
  const store = new Store(device.storageOver(notes), device.machine, new VaultWatcher(app, owner, notes, trigger));
  device.keepSafetyCopy?.(store);
  const noticesRead = store.notices.cursor();
  await refresh();
  return store;
}
