import * as fs from "node:fs";
import { setTimeout } from "node:timers";
import { thisProcess } from "./processes";

export const BEAT_MS = 2_000;

/** The files in `folders` that have `mark` in their names. */
export interface BeatTarget {
  readonly folders: readonly string[];
  readonly mark: string;
}

/** Rewrites the files every `BEAT_MS`, until it is given others. */
export type Beater = (target: BeatTarget) => void;

/** Makes no file: one that is gone was taken away. It also runs as source text in a thread, so it stands alone. */
export function beat(files: typeof fs, { folders, mark }: BeatTarget): void {
  for (const folder of folders) {
    try {
      for (const name of files.readdirSync(folder).filter((each) => each.includes(mark))) {
        const file = files.openSync(`${folder}/${name}`, files.constants.O_WRONLY | files.constants.O_NOFOLLOW);
        try {
          files.writeFileSync(file, String(Date.now()));
        } finally {
          files.closeSync(file);
        }
      }
    } catch {
      // The next beat tries again.
    }
  }
}

/** For Obsidian, which can't start a thread. It stops while the process is busy. */
export function timerBeater(): Beater {
  let timer: NodeJS.Timeout | undefined;
  let current: BeatTarget;
  const schedule = (): void => {
    timer = current.folders.length > 0 ? later(() => (beat(fs, current), schedule())) : undefined;
  };
  return (target) => {
    current = target;
    if (!timer) schedule();
  };
}

/** Shows those who can't see this process that it is alive, by rewriting its tickets and its heartbeat file. */
export class Heartbeat {
  /** How many files there are in each folder. */
  private readonly counts = new Map<string, number>();
  private timer: NodeJS.Timeout | undefined;

  constructor(private readonly beater: Beater) {}

  /** Beats in the folder until the answer is called. */
  start(folder: string): () => void {
    const count = this.counts.get(folder);
    this.counts.set(folder, (count ?? 0) + 1);
    if (count === undefined) this.tell();
    let isStopped = false;
    return () => {
      if (!isStopped) this.counts.set(folder, (this.counts.get(folder) as number) - 1);
      isStopped = true;
      // Not at once, since waking a thread for each change would slow a row of them.
      this.timer ??= later(() => this.dropIdle());
    };
  }

  private dropIdle(): void {
    this.timer = undefined;
    for (const [folder, count] of this.counts) if (count === 0) this.counts.delete(folder);
    this.tell();
  }

  private tell(): void {
    this.beater({ folders: [...this.counts.keys()], mark: `${thisProcess()}.` });
  }
}

function later(work: () => void): NodeJS.Timeout {
  return setTimeout(work, BEAT_MS).unref();
}
