import * as fs from "node:fs";
import { clearTimeout, setTimeout } from "node:timers";

export const BEAT_MS = 2_000;

/** Rewrites these files every `BEAT_MS`, until it is given others. */
export type Beater = (paths: readonly string[]) => void;

/** Makes no file: one that is gone was taken away. It also runs as source text in a thread, so it stands alone. */
export function beat(files: typeof fs, paths: readonly string[]): void {
  for (const path of paths) {
    try {
      const file = files.openSync(path, files.constants.O_WRONLY | files.constants.O_NOFOLLOW);
      try {
        files.writeFileSync(file, String(Date.now()));
      } finally {
        files.closeSync(file);
      }
    } catch {
      // The next beat tries again.
    }
  }
}

/** For Obsidian, which can't start a thread. It stops while the process is busy. */
export function timerBeater(): Beater {
  let timer: NodeJS.Timeout | undefined;
  let current: readonly string[] = [];
  const tick = (): void => {
    beat(fs, current);
    timer = setTimeout(tick, BEAT_MS);
  };
  return (paths) => {
    current = paths;
    if (paths.length > 0) return void (timer ??= setTimeout(tick, BEAT_MS));
    clearTimeout(timer);
    timer = undefined;
  };
}

/** The files by which this process shows, to those who can't see it, that it is alive. */
export class Heartbeat {
  private readonly paths = new Set<string>();

  constructor(private readonly beater: Beater) {}

  add(path: string): void {
    if (!this.paths.has(path)) this.beater([...this.paths.add(path)]);
  }

  delete(path: string): void {
    if (this.paths.delete(path)) this.beater([...this.paths]);
  }
}
