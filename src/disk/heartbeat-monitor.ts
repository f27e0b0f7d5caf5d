import { rmSync, writeFileSync } from "node:fs";
import { randomText } from "../domain/ids";
import { readFile, statOf } from "./read-file";
import { inStateFolder } from "./state-folder";

/** A file that was rewritten this recently has a live writer. */
const FRESH_MS = 4_000;
/**
 * An older file is watched this long before its writer counts as dead: clocks differ, and after sleep every file looks
 * old.
 */
const WATCH_MS = 4_000;
/** A longer gap between checks means that this process was paused itself, and doesn't count as watching. */
const MAX_STEP_MS = 500;
const MAX_OBSERVATIONS = 200;

interface Observation {
  readonly signature: string;
  /** In `performance.now()` time. */
  readonly freshUntil: number;
  checkedAt: number;
  watchedMs: number;
}

/** Tells whether other processes are alive from the files that they rewrite: see `Heartbeat`. */
export class HeartbeatMonitor {
  private readonly observations = new Map<string, Observation>();
  private clock: { offset: number; until: number } | undefined;

  constructor(private readonly vault: string) {}

  /** Never waits. "late" turns into "beating" or "stopped" for a caller who keeps asking. */
  check(path: string): "missing" | "beating" | "late" | "stopped" {
    // Read first: opening a file makes a network mount fetch its times anew.
    const text = readFile(path, 100)?.text;
    const stats = statOf(path);
    if (!stats) return "missing";
    const [now, signature] = [performance.now(), `${stats.mtimeMs} ${text}`];
    let seen = this.observations.get(path);
    if (seen?.signature !== signature) {
      const age = seen && now - seen.checkedAt < MAX_STEP_MS ? 0 : Math.abs(this.diskTime() - stats.mtimeMs);
      if (this.observations.size >= MAX_OBSERVATIONS) this.observations.clear();
      this.observations.set(
        path,
        (seen = { signature, freshUntil: now + FRESH_MS - age, checkedAt: now, watchedMs: 0 }),
      );
    }
    if (now > seen.freshUntil) seen.watchedMs += Math.min(now - seen.checkedAt, MAX_STEP_MS);
    seen.checkedAt = now;
    return now <= seen.freshUntil ? "beating" : seen.watchedMs < WATCH_MS ? "late" : "stopped";
  }

  /** The file system's current time. In a container or on a file server, it may differ from this process's clock. */
  private diskTime(): number {
    const now = performance.now();
    if (!this.clock || now > this.clock.until) this.clock = { offset: this.probe() - now, until: now + FRESH_MS };
    return now + this.clock.offset;
  }

  private probe(): number {
    try {
      return inStateFolder(this.vault, "markers", (folder) => {
        const path = `${folder}/${randomText(12)}`;
        writeFileSync(path, "");
        const time = statOf(path)?.mtimeMs;
        rmSync(path, { force: true });
        return time ?? Date.now();
      });
    } catch {
      return Date.now();
    }
  }
}
