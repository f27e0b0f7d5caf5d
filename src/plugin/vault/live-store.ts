import { FileSystemAdapter, Notice, Platform, type App, type Component } from "obsidian";
import { messageOf } from "../../domain/refusal";
import { Store } from "../../store/store";
import { phone, type Device } from "./device";
import { ObsidianStorage } from "./obsidian-storage";
import { VaultWatcher } from "./vault-watcher";

/** A burst of edits is shown once it pauses, or at the latest after the longer time. */
const QUIET_MS = 12;
const LONGEST_WAIT_MS = 400;

export async function thisDevice(app: App): Promise<Device> {
  const { adapter } = app.vault;
  if (!Platform.isDesktopApp || !(adapter instanceof FileSystemAdapter)) return phone(app);
  return (await import("./desktop")).desktop(adapter.getBasePath());
}

/** The vault's store, read once and then kept current until `owner` unloads. */
export async function openLiveStore(app: App, device: Device, owner: Component): Promise<Store> {
  let timer: number | undefined;
  let firstEvent: number | undefined;
  let stopWatching: (() => void) | undefined;
  let isOpen = true;

  const look = async (): Promise<void> => {
    firstEvent = undefined;
    // Obsidian hears of a bridge's writes late. The journal is watched anew, since its folder can come and go.
    stopWatching?.();
    stopWatching = device.watchJournal?.(lookSoon);
    await store.read(() => undefined);
    for (const notice of store.takeNotices()) new Notice(notice);
  };
  const lookSoon = (): void => {
    if (!isOpen || Date.now() - (firstEvent ??= Date.now()) >= LONGEST_WAIT_MS) return;
    window.clearTimeout(timer);
    timer = window.setTimeout(() => void look().catch((error: unknown) => new Notice(messageOf(error))), QUIET_MS);
  };
  owner.register(() => {
    isOpen = false;
    window.clearTimeout(timer);
    stopWatching?.();
  });

  const notes = new ObsidianStorage(app, device.isLinkedWorktree);
  const store = new Store(device.storageOver(notes), device.machine, new VaultWatcher(app, owner, notes, lookSoon));
  await look();
  return store;
}
