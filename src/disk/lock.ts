import { closeSync, openSync, readdirSync, renameSync, rmSync, unlinkSync, watch, type FSWatcher } from "node:fs";
import { clearTimeout, setTimeout } from "node:timers";
import { messageOf, Refusal } from "../domain/refusal";
import { isRunning, thisProcess } from "./processes";
import { withRetries } from "./retry";
import { codeOf } from "./error-code";
import { freshName } from "./fresh-name";
import { inStateFolder } from "./state-folder";

const PATIENCE_MS = 30_000;
const POLL_MS = 25;
const GIVE_BACK_MS = 200;
const CHOOSING = "0000000000";
const TICKET = /^\d{10}\.[\w]+\.\w+$/;

/**
 * Lamport's bakery, with files as tickets. Callers are served in the order that they came, so nobody starves; and a
 * dead process's ticket has a name that nobody else will use, so removing it can never rob a live holder.
 */
export async function lock(vault: string, patienceMs = PATIENCE_MS): Promise<() => void> {
  let ticket: Ticket | undefined;
  const release = (): void => ticket && giveBack(`${ticket.folder}/${ticket.name}`);
  try {
    let waitingFor: { name: string; since: number } | undefined;
    for (;;) {
      ticket ??= await withRetries(() => drawTicket(vault, `${thisProcess()}.${freshName()}`));
      const names = ticketsIn(ticket.folder);
      const place = names.indexOf(ticket.name);
      // A listing may miss a ticket that is renamed meanwhile. The next one can't miss it again.
      if (place === 0 && ticketsIn(ticket.folder)[0] === ticket.name) return release;
      // The folder was deleted, with our ticket in it.
      if (place < 0) ticket = undefined;
      // Those who are choosing come and go, and must not restart the clock on the one who holds everyone up.
      const first = names.slice(0, place).find((name) => !name.startsWith(CHOOSING)) ?? names[0];
      const previous = names[place - 1];
      if (!ticket || !first || !previous) continue;

      const waited = waitingFor?.name === first ? Date.now() - waitingFor.since : 0;
      if (waitingFor?.name !== first) waitingFor = { name: first, since: Date.now() };
      else if (removeDead(ticket.folder, names.slice(0, place))) continue;
      if (waited > patienceMs) throw busy(`${ticket.folder}/${first}`, first, patienceMs);
      await changeOf(`${ticket.folder}/${previous}`);
    }
  } catch (error) {
    release();
    if (error instanceof Refusal) throw error;
    throw new Refusal("storage", `The vault could not be written, so nothing was changed: ${messageOf(error)}`);
  }
}

interface Ticket {
  readonly folder: string;
  readonly name: string;
}

/** While it chooses a number, a caller stands ahead of everyone, so that nobody passes a lower number unseen. */
function drawTicket(vault: string, owner: string): Ticket {
  return inStateFolder(vault, "lock", (folder) => {
    const choosing = `${folder}/${CHOOSING}.${owner}`;
    closeSync(openSync(choosing, "w"));
    try {
      const number = Number(ticketsIn(folder).at(-1)?.slice(0, CHOOSING.length) ?? 0) + 1;
      const name = `${String(number).padStart(CHOOSING.length, "0")}.${owner}`;
      renameSync(choosing, `${folder}/${name}`);
      return { folder, name };
    } catch (error) {
      giveBack(choosing);
      throw error;
    }
  });
}

/** Never fails, since the change is made by now; and never gives up, since a live process's ticket holds up all. */
function giveBack(path: string): void {
  try {
    unlinkSync(path);
  } catch (error) {
    if (codeOf(error) !== "ENOENT") setTimeout(giveBack, GIVE_BACK_MS, path).unref();
  }
}

function ticketsIn(folder: string): string[] {
  try {
    return readdirSync(folder)
      .filter((name) => TICKET.test(name))
      .sort();
  } catch (error) {
    if (codeOf(error) === "ENOENT") return [];
    throw error;
  }
}

function removeDead(folder: string, names: string[]): boolean {
  const dead = names.filter((name) => !isRunning(name.split(".")[1] ?? ""));
  for (const name of dead) rmSync(`${folder}/${name}`, { force: true });
  return dead.length > 0;
}

/** Resolves when the file changes, or soon in any case: a process that dies leaves no event. */
function changeOf(path: string): Promise<void> {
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

function busy(path: string, name: string, patienceMs: number): Refusal {
  const pid = name.split(/[._]/)[1];
  return new Refusal(
    "storage",
    `Process ${pid} has held the vault's lock for over ${patienceMs / 1000} s, so nothing was changed. ` +
      `Resume or end that process and try again. If it is gone, delete ${path}.`,
  );
}
