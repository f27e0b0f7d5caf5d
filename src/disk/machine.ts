import type { Machine } from "../store/storage";
import { DiskMachine } from "./disk-machine";
import { startHeartbeatThread } from "./heartbeat-thread";

/** For the bridge. Obsidian has no threads, and makes its own. */
export function thisMachine(vault: string): Machine {
  return new DiskMachine(vault, { startThread: startHeartbeatThread });
}
