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
const FORGOTTEN_MS = 7 * 24 * 60 * 60 * 1000;

/**
 * Which processes are running, also where the system can't say. An agent's process has a file from its first change
 * until it exits, and a heartbeat beside it only while it holds a claim, so that an idle one writes nothing.
 */
export class ProcessRegistry {
  private readonly holds = new Map<string, Lease>();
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
    const answer = processState(name);
    if (answer !== "unknown") return answer === "running";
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
        if (state === "stopped") this.forget(name);
        return state === "late";
      });
      if (unsure.length > 0) await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    }
  }

  /** See `Machine.announce`. */
  announce(holds: readonly Lease[]): void {
    for (const hold of holds) if (hold.isActive(hold.text)) this.holds.set(hold.path, hold);
    if (!this.isAnnounced) {
      atExit(() => this.forget(thisProcess()));
      this.forgetEnded();
    }
    this.isAnnounced = true;
    this.writeOwnFiles();
  }

  forget(name: string): void {
    const path = this.fileOf(name);
    if (path !== undefined) for (const each of [path, path + HEARTBEAT]) remove(each);
  }

  private writeOwnFiles(): void {
    if (this.holds.size > 0) this.timer ??= setTimeout(() => this.review(), BEAT_MS).unref();
    inStateFolder(this.vault, FOLDER, (folder) => {
      const path = `${folder}/${thisProcess()}`;
      for (const each of this.holds.size > 0 ? [path, path + HEARTBEAT] : [path]) {
        if (!statOf(each)) writeFileSync(each, "", { flag: "wx" });
      }
      if (this.holds.size === 0 || this.beating?.folder === folder) return;
      this.beating?.stop();
      this.beating = { folder, stop: this.heartbeat.start(folder) };
      this.heartbeat.useThread();
    });
  }

  /** Ends the heartbeat with the last claim, whoever ended that; and restores it if this process was taken for dead. */
  private review(): void {
    this.timer = undefined;
    // The claim that was announced may not be written yet.
    for (const { path, isActive } of this.isChanging() ? [] : this.holds.values()) {
      const file = readFile(resolvePath(this.vault, path), Infinity);
      if (!file || !(file.unreadable || isActive(file.text))) this.holds.delete(path);
    }
    try {
      if (this.holds.size > 0) return this.writeOwnFiles();
    } catch {
      // The next review tries again.
      return;
    }
    if (this.beating) remove(`${this.beating.folder}/${thisProcess()}${HEARTBEAT}`);
    this.beating?.stop();
    this.beating = undefined;
  }

  /** A process that is killed leaves its file behind. */
  private forgetEnded(): void {
    const files = this.files();
    for (const name of files.filter((file) => !file.endsWith(HEARTBEAT))) {
      const age = Date.now() - (statOf(this.fileOf(name) ?? "")?.mtimeMs ?? 0);
      const isForgotten = age > FORGOTTEN_MS && !files.includes(name + HEARTBEAT);
      if (isForgotten || processState(name) === "ended") this.forget(name);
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

  /** A name from a claim may be any text. */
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
