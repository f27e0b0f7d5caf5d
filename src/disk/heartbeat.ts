import * as fs from "node:fs";
import { setTimeout } from "node:timers";
import { thisProcess } from "./processes";

export const BEAT_MS = 2_000;

/** The files to rewrite: those in `folders` whose names contain `namePart`. */
export interface BeatTarget {
  readonly folders: readonly string[];
  readonly namePart: string;
}

/** Starts a thread that beats every `BEAT_MS`. Returns a function that sets the thread's target. */
export type StartThread = (onFailure: () => void) => (target: BeatTarget) => void;

/**
 * Rewrites the target's files. It never creates one, since a missing file means that this process was evicted. The
 * thread runs this function's source text, so it must use nothing outside itself.
 */
export function beat(files: typeof fs, { folders, namePart }: BeatTarget): void {
  for (const folder of folders) {
    try {
      for (const name of files.readdirSync(folder).filter((each) => each.includes(namePart))) {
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
 * Rewrites this process's lock tickets and heartbeat file every two seconds, so that processes in other containers can
 * tell that it is alive. A timer does this until `useThread` is called, since a thread costs 10 MB and the lock is
 * usually released before the first beat.
 */
export class Heartbeat {
  /** By folder: how many `start` calls have not been stopped. */
  private readonly counts = new Map<string, number>();
  private timer: NodeJS.Timeout | undefined;
  private thread: ((target: BeatTarget) => void) | undefined;
  private lastBeat = 0;

  /** Obsidian can't start a thread. */
  constructor(private startThread?: StartThread) {}

  /** Beats in the folder until the returned function is called. */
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
    return { folders: [...this.counts.keys()], namePart: `${thisProcess()}.` };
  }

  private beatHere(): void {
    this.lastBeat = performance.now();
    if (!this.thread) beat(fs, this.target);
  }

  private schedule(): void {
    this.timer ??= setTimeout(() => this.tick(), BEAT_MS).unref();
  }

  /** Idle folders are dropped here and not when they stop, since a message to the thread would slow every change. */
  private tick(): void {
    this.timer = undefined;
    for (const [folder, count] of this.counts) if (count === 0) this.counts.delete(folder);
    this.thread?.(this.target);
    this.beatHere();
    if (this.counts.size > 0) this.schedule();
  }
}
