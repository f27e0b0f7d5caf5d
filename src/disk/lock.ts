import { closeSync, existsSync, openSync, renameSync, rmSync, unlinkSync, watch, type FSWatcher } from "node:fs";
import { clearTimeout, setTimeout } from "node:timers";
import { randomText } from "../domain/ids";
import { Refusal } from "../domain/refusal";
import { codeOf } from "./error-code";
import { namesIn } from "./folder-names";
import type { Heartbeat } from "./heartbeat";
import type { HeartbeatMonitor } from "./heartbeat-monitor";
import { processState, sharesPidNamespace, thisProcess } from "./processes";
import { withRetries } from "./retry";
import { isLink } from "./vault-path";

const POLL_MS = 25;
const REMOVE_RETRY_MS = 200;
const CHOOSING = "0000000000";
const TICKET = /^\d{10}\.[\w]+\.\w+$/;

export interface LockOptions {
  /** Runs `work` in the folder of the tickets, which it makes if need be. */
  readonly inFolder: <T>(work: (folder: string) => T) => T;
  readonly heartbeat: Heartbeat;
  readonly monitor: HeartbeatMonitor;
  /** Called for a process whose heartbeat has stopped. It must remove the ticket. */
  readonly onStopped: (ticket: string, process: string) => void;
  /** How long to wait for one live holder. */
  readonly timeoutMs: number;
}

export interface HeldLock {
  isHeld(): boolean;
  release(): void;
}

/**
 * Lamport's bakery algorithm, with files as tickets: each caller takes the next number, and the lowest holds the lock.
 * So callers are served in order. Ticket names are unique, so removing a dead process's ticket can't affect another.
 */
export async function lock(options: LockOptions): Promise<HeldLock> {
  for (;;) {
    const ticket = await withRetries("The vault's lock", () => options.inFolder(drawTicket));
    const path = `${ticket.folder}/${ticket.name}`;
    const stopBeating = options.heartbeat.start(ticket.folder);
    const release = (): void => {
      removeTicket(path);
      stopBeating();
    };
    let isFirst = false;
    try {
      isFirst = await waitForTurn(ticket, options);
      if (isFirst) return { isHeld: () => existsSync(path), release };
    } finally {
      if (!isFirst) release();
    }
  }
}

interface Ticket {
  readonly folder: string;
  readonly name: string;
}

/** False if the ticket is gone: its folder was deleted, or this process was paused and taken for dead. */
async function waitForTurn({ folder, name }: Ticket, options: LockOptions): Promise<boolean> {
  let waitingFor: { name: string; since: number } | undefined;
  for (;;) {
    const names = ticketsIn(folder);
    const place = names.indexOf(name);
    if (place < 0) return false;
    // A listing can miss a ticket that is being renamed. Each is renamed only once, so a second listing will show it.
    if (place === 0 && ticketsIn(folder)[0] === name) return true;
    const ahead = names.slice(0, place);
    // Time the wait on the lock's holder. Callers that are still choosing a number come and go, and would reset it.
    const first = ahead.find((each) => !each.startsWith(CHOOSING)) ?? ahead[0];
    if (!first) continue;

    if (waitingFor?.name !== first) waitingFor = { name: first, since: performance.now() };
    const waited = performance.now() - waitingFor.since;
    if (waited >= POLL_MS && removeDead(folder, ahead, options)) continue;
    if (waited > options.timeoutMs) throw timeoutRefusal(processIn(first), options.timeoutMs);
    await waitForChange(`${folder}/${ahead.at(-1)}`);
  }
}

/** While a caller chooses its number, its ticket sorts first. That makes everyone wait, in case its number is lower. */
function drawTicket(folder: string): Ticket {
  const owner = `${thisProcess()}.${randomText(12)}`;
  const choosing = `${folder}/${CHOOSING}.${owner}`;
  closeSync(openSync(choosing, "w"));
  try {
    const number = Number(ticketsIn(folder).at(-1)?.slice(0, CHOOSING.length) ?? 0) + 1;
    const name = `${String(number).padStart(CHOOSING.length, "0")}.${owner}`;
    renameSync(choosing, `${folder}/${name}`);
    return { folder, name };
  } catch (error) {
    removeTicket(choosing);
    throw error;
  }
}

/** Never throws, since the change is already made. Retries until it works, since a leftover ticket blocks everyone. */
function removeTicket(path: string): void {
  try {
    unlinkSync(path);
  } catch (error) {
    if (codeOf(error) !== "ENOENT") setTimeout(removeTicket, REMOVE_RETRY_MS, path).unref();
  }
}

function ticketsIn(folder: string): string[] {
  return namesIn(folder)
    .filter((name) => TICKET.test(name))
    .sort();
}

function processIn(ticket: string): string {
  return ticket.split(".")[1] ?? "";
}

function removeDead(folder: string, names: string[], { monitor, onStopped }: LockOptions): boolean {
  const dead = names.filter((name) => {
    const path = `${folder}/${name}`;
    const known = processState(processIn(name));
    const state = known === "unknown" ? monitor.check(path) : known;
    if (state === "stopped") onStopped(path, processIn(name));
    else if (state === "ended" || (state === "missing" && isLink(path))) rmSync(path, { force: true });
    else return false;
    return true;
  });
  return dead.length > 0;
}

/** Resolves when the file changes, or soon in any case: a process that dies leaves no event. */
function waitForChange(path: string): Promise<void> {
  return new Promise((resolve) => {
    let watcher: FSWatcher | undefined;
    const done = (): void => {
      clearTimeout(timer);
      watcher?.close();
      resolve();
    };
    const timer = setTimeout(done, POLL_MS);
    try {
      watcher = watch(path, done).on("error", done);
    } catch (error) {
      if (codeOf(error) === "ENOENT") done();
    }
  });
}

function timeoutRefusal(process: string, timeoutMs: number): Refusal {
  const holder = `Process ${parseInt(process)}${sharesPidNamespace(process) ? "" : " of another container or system"}`;
  return new Refusal(
    "storage",
    `${holder} has held the vault's lock for over ${timeoutMs / 1000} s, so nothing was changed. ` +
      "It is still running: let it finish, or resume or end it, and try again.",
  );
}
