import { DiskStorage } from "../disk/disk-storage";
import type { DiskWatcher } from "../disk/disk-watcher";
import { loginName } from "../disk/login-name";
import { thisMachine } from "../disk/machine";
import { thisProcess } from "../disk/processes";
import type { Caller } from "../domain/claims";
import { newSession, type Session } from "../operations/session";
import { Store } from "../store/store";
import type { Location } from "./workspace/locate-vault";
import { workspaceAt } from "./workspace/workspace";

export interface SessionOptions {
  readonly role: Caller["role"];
  /** By default the user's login name. */
  readonly name?: string;
  /** For a process that stays. A single command has no use for one. */
  readonly watcher?: DiskWatcher;
}

export function openSession(location: Location, { role, name, watcher }: SessionOptions): Session {
  const { vault, code } = location;
  const isAgent = role === "agent";
  return newSession({
    store: new Store(new DiskStorage(vault), thisMachine(vault), watcher),
    caller: { role, name: name ?? loginName(), process: isAgent ? thisProcess() : undefined, worktree: code },
    vaultPath: vault,
    workspace: workspaceAt(location),
  });
}
