import { rmSync, writeFileSync } from "node:fs";
import { setTimeout } from "node:timers";
import type { Lease } from "../store/storage";
import { atExit } from "./at-exit";
import { namesIn } from "./folder-names";
import { BEAT_MS, type Heartbeat } from "./heartbeat";
import type { HeartbeatMonitor } from "./heartbeat-monitor";
import { processState, hasKnownState, thisProcess } from "./processes";
import { readFile, statOf } from "./read-file";
import { inStateFolder, stateFolders } from "./state-folder";
import { hasLinkAbove, resolvePath } from "./vault-path";

const FOLDER = "processes";
const HEARTBEAT = ".heartbeat";
const POLL_MS = 100;
const STALE_MS = 7 * 24 * 60 * 60 * 1000;

/**
 * Tells which processes are running, even in other containers. An agent's process keeps a file in `processes/` from its
 * first change until it exits. It has a heartbeat only while it holds a lease, so an idle one writes nothing.
 */
export class ProcessRegistry {
  private readonly leases = new Map<string, Lease>();
  private isAnnounced = false;
  private beating: { folder: string; stop: () => void } | undefined;
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly vault: string,
    private readonly heartbeat: Heartbeat,
    private readonly monitor: HeartbeatMonitor,
    private readonly isChanging: () => boolean,
  ) {}

  isRunning(name: string): boolean {
    const known = processState(name);
    if (known !== "unknown") return known === "running";
    const path = this.fileOf(name);
    if (path === undefined) return false;
    const state = this.monitor.check(path + HEARTBEAT);
    return state === "missing" ? statOf(path) !== undefined : state !== "stopped";
  }

  /** Waits until each late heartbeat has come or is known to have stopped, so that `isRunning` can answer at once. */
  async refresh(): Promise<void> {
    let unsure = this.files()
      .flatMap((file) => (file.endsWith(HEARTBEAT) ? file.slice(0, -HEARTBEAT.length) : []))
      .filter((name) => !hasKnownState(name) && processState(name) === "unknown");
    while (unsure.length > 0) {
      unsure = unsure.filter((name) => {
        const state = this.monitor.check(`${this.fileOf(name)}${HEARTBEAT}`);
        if (state === "stopped") this.unregister(name);
        return state === "late";
      });
      if (unsure.length > 0) await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    }
  }

  /** See `Machine.announce`. */
  announce(leases: readonly Lease[]): void {
    for (const lease of leases) if (lease.isActive(lease.text)) this.leases.set(lease.path, lease);
    if (!this.isAnnounced) {
      atExit(() => this.unregister(thisProcess()));
      this.unregisterEnded();
    }
    this.isAnnounced = true;
    this.writeOwnFiles();
  }

  unregister(name: string): void {
    const path = this.fileOf(name);
    if (path !== undefined) for (const each of [path, path + HEARTBEAT]) remove(each);
  }

  private writeOwnFiles(): void {
    if (this.leases.size > 0) this.timer ??= setTimeout(() => this.checkLeases(), BEAT_MS).unref();
    inStateFolder(this.vault, FOLDER, (folder) => {
      const path = `${folder}/${thisProcess()}`;
      for (const each of this.leases.size > 0 ? [path, path + HEARTBEAT] : [path]) {
        if (!statOf(each)) writeFileSync(each, "", { flag: "wx" });
      }
      if (this.leases.size === 0 || this.beating?.folder === folder) return;
      this.beating?.stop();
      this.beating = { folder, stop: this.heartbeat.start(folder) };
      this.heartbeat.useThread();
    });
  }

  /**
   * Stops the heartbeat once no lease is active. Until then, recreates this process's files if another removed them.
   */
  private checkLeases(): void {
    this.timer = undefined;
    // During a change, an announced lease may not be on the disk yet.
    for (const { path, isActive } of this.isChanging() ? [] : this.leases.values()) {
      const file = readFile(resolvePath(this.vault, path), Infinity);
      if (!file || !(file.unreadable || isActive(file.text))) this.leases.delete(path);
    }
    try {
      if (this.leases.size > 0) return this.writeOwnFiles();
    } catch {
      // The next `announce` tries again.
      return;
    }
    if (this.beating) remove(`${this.beating.folder}/${thisProcess()}${HEARTBEAT}`);
    this.beating?.stop();
    this.beating = undefined;
  }

  /** A process that is killed leaves its file behind. */
  private unregisterEnded(): void {
    const files = this.files();
    for (const name of files.filter((file) => !file.endsWith(HEARTBEAT))) {
      const age = Date.now() - (statOf(this.fileOf(name) ?? "")?.mtimeMs ?? 0);
      const isStale = age > STALE_MS && !files.includes(name + HEARTBEAT);
      if (isStale || processState(name) === "ended") this.unregister(name);
    }
  }

  private files(): string[] {
    const folder = `${stateFolders(this.vault).current}/${FOLDER}/`;
    try {
      return hasLinkAbove(this.vault, folder) ? [] : namesIn(resolvePath(this.vault, folder));
    } catch {
      return [];
    }
  }

  /** The name comes from a claims file and may be any text, so it is checked before it becomes a path. */
  private fileOf(name: string): string | undefined {
    const path = `${stateFolders(this.vault).current}/${FOLDER}/${name}`;
    return /^\w+$/.test(name) && !hasLinkAbove(this.vault, path) ? resolvePath(this.vault, path) : undefined;
  }
}

function remove(path: string): void {
  try {
    rmSync(path, { force: true });
  } catch {
    // In a read-only vault, each process finds out for itself.
  }
}
