import { existsSync, lstatSync, rmSync } from "node:fs";
import { Refusal } from "../domain/refusal";
import { notWritten } from "../store/commit";
import type { Lease, Machine, VaultLock } from "../store/storage";
import { Heartbeat, type StartThread } from "./heartbeat";
import { HeartbeatMonitor } from "./heartbeat-monitor";
import { lock, type HeldLock, type LockOptions } from "./lock";
import { makeFolder } from "./ownership";
import { ProcessRegistry } from "./process-registry";
import { clearStaging, evict } from "./staging";
import { inStateFolder, refreshStateFolders, stateFolders } from "./state-folder";
import { forgetRealFolders, resolveInside } from "./vault-path";

const LOCK_TIMEOUT_MS = 30_000;
/** Once the lock has been held this long, the heartbeat moves to a thread, in case the work takes much longer. */
const LONG_LOCK_MS = 500;

/** `Machine`, implemented with files in the vault, so that it works for any process that can reach that folder. */
export class DiskMachine implements Machine {
  private readonly heartbeat: Heartbeat;
  private readonly monitor: HeartbeatMonitor;
  private readonly registry: ProcessRegistry;
  private activeLocks = 0;

  constructor(
    private readonly vault: string,
    private readonly options: { startThread?: StartThread; timeoutMs?: number } = {},
  ) {
    this.heartbeat = new Heartbeat(options.startThread);
    this.monitor = new HeartbeatMonitor(vault);
    this.registry = new ProcessRegistry(vault, this.heartbeat, this.monitor, () => this.activeLocks > 0);
  }

  get folder(): string {
    return stateFolders(this.vault).current;
  }

  get formerFolders(): readonly string[] {
    return stateFolders(this.vault).former;
  }

  prepareFolder(name: string): void {
    inStateFolder(this.vault, name, lstatSync);
  }

  refresh(): Promise<void> {
    forgetRealFolders();
    refreshStateFolders(this.vault);
    return this.registry.refresh();
  }

  async lock(): Promise<VaultLock> {
    const held: HeldLock[] = [];
    const isHeld = (): boolean => held.every((each) => each.isHeld());
    const release = (): void => {
      this.activeLocks--;
      for (const each of held) each.release();
    };
    this.activeLocks++;
    try {
      held.push(await this.lockIn((work) => inStateFolder(this.vault, "lock", work)));
      // A bridge of version 0.1.0 may be writing under the lock of its own folder.
      for (const former of this.formerFolders) {
        const folder = resolveInside(this.vault, `${former}/lock/`).slice(0, -1);
        held.push(await this.lockIn((work) => (makeFolder(folder), work(folder))));
      }
      const since = performance.now();
      const keepAlive = (): void => {
        if (performance.now() - since < LONG_LOCK_MS) return;
        this.heartbeat.beatIfDue();
        this.heartbeat.useThread();
      };
      return { isHeld, keepAlive, release, followsEviction: clearStaging(this.vault, isHeld) };
    } catch (error) {
      release();
      throw error instanceof Refusal ? error : notWritten(error);
    }
  }

  /** A second lock, held for a whole sync with a remote. Changes go on meanwhile. */
  lockSync(): Promise<HeldLock> {
    return lock({
      inFolder: (work) => inStateFolder(this.vault, "sync/lock", work),
      heartbeat: this.heartbeat,
      monitor: this.monitor,
      timeoutMs: LOCK_TIMEOUT_MS,
      onStopped: (ticket) => rmSync(ticket, { force: true }),
    });
  }

  announce(leases: readonly Lease[]): void {
    this.registry.announce(leases);
  }

  isRunning(process: string): boolean {
    return this.registry.isRunning(process);
  }

  hasFolder(absolutePath: string): boolean {
    return existsSync(absolutePath);
  }

  private lockIn(inFolder: LockOptions["inFolder"]): Promise<HeldLock> {
    const { heartbeat, monitor } = this;
    const { timeoutMs = LOCK_TIMEOUT_MS } = this.options;
    const onStopped = (ticket: string, process: string): void => {
      evict(ticket);
      this.registry.unregister(process);
    };
    return lock({ inFolder, heartbeat, monitor, timeoutMs, onStopped });
  }
}
