import { existsSync } from "node:fs";
import { Refusal } from "../domain/refusal";
import { notWritten } from "../store/commit";
import type { Lease, Machine, VaultLock } from "../store/storage";
import { Heartbeat, type StartThread } from "./heartbeat";
import { HeartbeatMonitor } from "./heartbeat-monitor";
import { lock, type HeldLock, type LockOptions } from "./lock";
import { makeFolder } from "./ownership";
import { ProcessRegistry } from "./process-registry";
import { clearStaging, evict } from "./staging";
import { findStateFolders, inStateFolder, stateFolders } from "./state-folder";
import { resolveInside } from "./vault-path";

const PATIENCE_MS = 30_000;
/** A turn that has lasted this long may last much longer. */
const LONG_TURN_MS = 500;

/** `Machine` over a vault's folder, shared by whoever can reach that folder. */
export class DiskMachine implements Machine {
  private readonly heartbeat: Heartbeat;
  private readonly monitor: HeartbeatMonitor;
  private readonly presence: ProcessRegistry;
  private turns = 0;

  constructor(
    private readonly vault: string,
    private readonly options: { startThread?: StartThread; patienceMs?: number } = {},
  ) {
    this.heartbeat = new Heartbeat(options.startThread);
    this.monitor = new HeartbeatMonitor(vault);
    this.presence = new ProcessRegistry(vault, this.heartbeat, this.monitor, () => this.turns > 0);
  }

  get folder(): string {
    return stateFolders(this.vault).current;
  }

  get formerFolders(): readonly string[] {
    return stateFolders(this.vault).former;
  }

  refresh(): Promise<void> {
    findStateFolders(this.vault);
    return this.presence.refresh();
  }

  async lock(): Promise<VaultLock> {
    const held: HeldLock[] = [];
    const isHeld = (): boolean => held.every((each) => each.isHeld());
    const release = (): void => {
      this.turns--;
      for (const each of held) each.release();
    };
    this.turns++;
    try {
      held.push(await this.lockIn((work) => inStateFolder(this.vault, "lock", work)));
      // A bridge of version 0.1.0 may be writing under the lock of its own folder.
      for (const former of this.formerFolders) {
        const folder = resolveInside(this.vault, `${former}/lock/`).slice(0, -1);
        held.push(await this.lockIn((work) => (makeFolder(folder), work(folder))));
      }
      const since = performance.now();
      const keepAlive = (): void => {
        if (performance.now() - since < LONG_TURN_MS) return;
        this.heartbeat.beatIfDue();
        this.heartbeat.useThread();
      };
      return { isHeld, keepAlive, release, followsEviction: clearStaging(this.vault, isHeld) };
    } catch (error) {
      release();
      throw error instanceof Refusal ? error : notWritten(error);
    }
  }

  announce(holds: readonly Lease[]): void {
    this.presence.announce(holds);
  }

  isRunning(process: string): boolean {
    return this.presence.isRunning(process);
  }

  hasFolder(absolutePath: string): boolean {
    return existsSync(absolutePath);
  }

  private lockIn(inFolder: LockOptions["inFolder"]): Promise<HeldLock> {
    const { heartbeat, monitor } = this;
    const { patienceMs = PATIENCE_MS } = this.options;
    const onStopped = (ticket: string, process: string): void => {
      evict(ticket);
      this.presence.forget(process);
    };
    return lock({ inFolder, heartbeat, monitor, patienceMs, onStopped });
  }
}
