import * as fs from "node:fs";
import { setTimeout } from "node:timers";
import { thisProcess } from "./processes";

export const BEAT_MS = 2_000;

/** The files in `folders` that have `mark` in their names. */
export interface BeatTarget {
  readonly folders: readonly string[];
  readonly mark: string;
}

/** Starts a thread that beats every `BEAT_MS`, and answers with the function that tells it where. */
export type StartThread = (onFailure: () => void) => (target: BeatTarget) => void;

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

/**
 * Shows those who can't see this process that it is alive, by rewriting its tickets and its heartbeat file. A timer does
 * that until `useThread`, since a thread costs 10 MB and most turns are over before the first beat.
 */
export class Heartbeat {
  /** How many files there are in each folder. */
  private readonly counts = new Map<string, number>();
  private timer: NodeJS.Timeout | undefined;
  private thread: ((target: BeatTarget) => void) | undefined;
  private lastBeat = 0;

  /** Obsidian can't start a thread. */
  constructor(private startThread?: StartThread) {}

  /** Beats in the folder until the answer is called. */
  start(folder: string): () => void {
    const count = this.counts.get(folder);
    this.counts.set(folder, (count ?? 0) + 1);
    if (count === undefined) this.thread?.(this.target);
    this.schedule();
    let isStopped = false;
    return () => {
      if (!isStopped) this.counts.set(folder, (this.counts.get(folder) as number) - 1);
      isStopped = true;
    };
  }

  /** From now on it also beats while the main thread is busy. */
  useThread(): void {
    const { startThread } = this;
    this.startThread = undefined;
    try {
      if (startThread) (this.thread = startThread(() => (this.thread = undefined)))(this.target);
    } catch {
      // The timer carries on.
    }
  }

  /** For long work that keeps the timer from running. */
  beatIfDue(): void {
    if (performance.now() - this.lastBeat > BEAT_MS) this.beatHere();
  }

  private get target(): BeatTarget {
    return { folders: [...this.counts.keys()], mark: `${thisProcess()}.` };
  }

  private beatHere(): void {
    this.lastBeat = performance.now();
    if (!this.thread) beat(fs, this.target);
  }

  private schedule(): void {
    this.timer ??= setTimeout(() => this.tick(), BEAT_MS).unref();
  }

  /** Idle folders are dropped only here, since waking the thread for each change would slow a row of them. */
  private tick(): void {
    this.timer = undefined;
    for (const [folder, count] of this.counts) if (count === 0) this.counts.delete(folder);
    this.thread?.(this.target);
    this.beatHere();
    if (this.counts.size > 0) this.schedule();
  }
}
