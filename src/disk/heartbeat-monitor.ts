import { rmSync, writeFileSync } from "node:fs";
import { uniqueName } from "./unique-name";
import { readFile, statOf } from "./read-file";
import { inStateFolder } from "./state-folder";

/** A file that was rewritten this recently has a live writer. */
const FRESH_MS = 4_000;
/** An older one is watched for longer than a beat, since clocks differ, and after sleep every file is old. */
const WATCH_MS = 4_000;
/** Time for which the monitor itself was stopped doesn't count as watching. */
const LONGEST_STEP_MS = 500;
const MOST_REMEMBERED = 200;

interface Observation {
  readonly sign: string;
  /** By this process's steady clock. */
  readonly freshUntil: number;
  checkedAt: number;
  watchedMs: number;
}

/** Judges other processes by the files that they rewrite: see `Heartbeat`. */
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
    const [now, sign] = [performance.now(), `${stats.mtimeMs} ${text}`];
    let seen = this.observations.get(path);
    if (seen?.sign !== sign) {
      const age = seen && now - seen.checkedAt < LONGEST_STEP_MS ? 0 : Math.abs(this.diskTime() - stats.mtimeMs);
      if (this.observations.size >= MOST_REMEMBERED) this.observations.clear();
      this.observations.set(path, (seen = { sign, freshUntil: now + FRESH_MS - age, checkedAt: now, watchedMs: 0 }));
    }
    if (now > seen.freshUntil) seen.watchedMs += Math.min(now - seen.checkedAt, LONGEST_STEP_MS);
    seen.checkedAt = now;
    return now <= seen.freshUntil ? "beating" : seen.watchedMs < WATCH_MS ? "late" : "stopped";
  }

  /** The time that a file written now would bear. A container's or a file server's clock is not this process's. */
  private diskTime(): number {
    const now = performance.now();
    if (!this.clock || now > this.clock.until) this.clock = { offset: this.probe() - now, until: now + FRESH_MS };
    return now + this.clock.offset;
  }

  private probe(): number {
    try {
      return inStateFolder(this.vault, "markers", (folder) => {
        const path = `${folder}/${uniqueName()}`;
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
