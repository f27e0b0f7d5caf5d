import { existsSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { clearTimeout, setTimeout } from "node:timers";
import { messageOf } from "../../domain/refusal";
import type { Store } from "../../store/store";
import { copyFolderOf } from "./copy-folder";

// Files in a copy's folder let all of a vault's processes share one copier.
/** The plan has changed since the copier last read it. */
const REQUESTED = "requested";
/** A copier is waiting or at work. */
const RUNNING = "running";
/** Its time is that of the last copy. */
const CHECKED = "checked";
/** Holds the reason why the last copy failed. */
const FAILED = "failed";

/** A copy would slow the calls beside it, so it waits until changes have paused for this long, or `PAUSE_MS` in all. */
const QUIET_MS = 1_000;
const PAUSE_MS = 30_000;
/** How often a process that only reads has the plan checked for edits that were made by hand. */
const RECHECK_MS = 600_000;
/** A copier that is silent for this long was killed. */
const SILENT_MS = 180_000;

/** Asks for a copy after each change that the store makes or finds. `startCopier` has `serveRequests` run somewhere. */
export function keepSafetyCopy(store: Store, vault: string, startCopier: () => void): void {
  if (process.env.ARCHITECT_SAFETY_COPY === "off") return;
  const folder = copyFolderOf(vault);
  let isFirst = true;
  let hasFoundEdit = false;
  let timer: NodeJS.Timeout | undefined;
  let deadline = 0;
  let hasWarned = false;
  const warn = (reason: string): void => {
    if (!hasWarned) store.notices.add(`The plan's safety copy could not be made: ${reason}`);
    hasWarned = true;
  };
  const request = (): void => {
    clearTimeout(timer);
    timer = undefined;
    process.off("beforeExit", request);
    try {
      if (!hasFoundEdit && !store.hasWritten && ageOf(folder, CHECKED) < RECHECK_MS) return;
      mkdirSync(folder, { recursive: true, mode: 0o700 });
      touch(folder, REQUESTED);
      if (existsSync(join(folder, FAILED))) warn(readFileSync(join(folder, FAILED), "utf8"));
      if (takeTurn(folder)) startCopier();
    } catch (error) {
      // Without a data folder to write in, as in some containers, the plan is worked on all the same.
      warn(messageOf(error));
    }
  };
  store.subscribe(() => {
    // The first read finds every note new.
    hasFoundEdit = !isFirst;
    isFirst = false;
    if (!timer) {
      deadline = Date.now() + PAUSE_MS;
      // A command doesn't wait for the timer.
      process.once("beforeExit", request);
    }
    clearTimeout(timer);
    timer = setTimeout(request, Math.max(0, Math.min(QUIET_MS, deadline - Date.now()))).unref();
  });
}

/** Calls `copy` until nothing is requested, with a pause between two copies. The caller has taken the turn. */
export async function serveRequests(vault: string, copy: () => Promise<unknown>): Promise<void> {
  const folder = copyFolderOf(vault);
  do {
    try {
      await new Promise((resolve) => setTimeout(resolve, Math.max(0, PAUSE_MS - ageOf(folder, CHECKED))));
      touch(folder, RUNNING);
      rmSync(join(folder, REQUESTED), { force: true });
      await copy().finally(() => touch(folder, CHECKED));
      rmSync(join(folder, FAILED), { force: true });
    } catch (error) {
      writeFileSync(join(folder, FAILED), messageOf(error));
    } finally {
      rmSync(join(folder, RUNNING), { force: true });
    }
  } while (existsSync(join(folder, REQUESTED)) && takeTurn(folder));
}

function takeTurn(folder: string): boolean {
  if (existsSync(join(folder, RUNNING)) && ageOf(folder, RUNNING) < SILENT_MS) return false;
  if (existsSync(join(folder, RUNNING))) rmSync(join(folder, RUNNING), { force: true });
  try {
    writeFileSync(join(folder, RUNNING), "", { flag: "wx" });
    return true;
  } catch {
    return false;
  }
}

const touch = (folder: string, name: string): void => writeFileSync(join(folder, name), "");

/** Infinite for a missing file. A clock that was set back must not make a file young for ever. */
function ageOf(folder: string, name: string): number {
  return Math.abs(Date.now() - (statSync(join(folder, name), { throwIfNoEntry: false })?.mtimeMs ?? Infinity));
}
