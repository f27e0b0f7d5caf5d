import type { HeldLock } from "../../disk/lock";
import { isInside } from "../../domain/paths";
import type { Sharing, SyncEngine } from "../../operations/sharing/sharing";
import { endedSharing, sharingSettings } from "../config/shared-vaults";

export interface SharingPlace {
  readonly vault: string;
  /** The repository that the caller works in. Obsidian has none. */
  readonly code?: string;
  /** Takes the lock that lets one process sync at a time. */
  readonly lock: () => Promise<HeldLock>;
  /** A person is at the terminal, so git may ask for a password. */
  readonly mayPrompt?: boolean;
}

export function sharingOf(place: SharingPlace): Sharing {
  let engine: Promise<SyncEngine> | undefined;
  return {
    mode(folder) {
      const settings = sharingSettings(place.vault);
      if (!settings) return "off";
      const isShared = folder === undefined || settings.folders.some((top) => isInside(`${folder}/`, top));
      return settings.isAuto && isShared ? "auto" : "manual";
    },
    endedText: async () =>
      endedSharing(place.vault) &&
      (await import("./ended-sharing")).endedSharingText(place.vault, place.code ?? place.vault),
    load: () => (engine ??= import("./sync-engine").then(({ syncEngine }) => syncEngine(place))),
  };
}
