import { existsSync, lstatSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { randomText } from "../domain/ids";
import { STATE_FOLDER } from "../store/storage";
import { codeOf } from "./error-code";
import { namesIn } from "./folder-names";
import { addAnchor, readAnchors } from "./state-anchors";
import { inheritOwnerAt, makeFolder } from "./ownership";
import { recheckStateFolders, resolveInside } from "./vault-path";

export const IGNORE_FILE = `${STATE_FOLDER}/.gitignore`;
/** Marks a state folder that has an origin, in case a sync service brings the one without the other. */
const HAS_ORIGIN = "has-origin";

export interface StateFolders {
  /** `.architect/<name>`, where everyone who uses this directory keeps the lock, the journal and the claims. */
  readonly current: string;
  /** Others that were used here, and may still be: above all this host's own, by version 0.1.0. */
  readonly former: readonly string[];
  /** The number of the origin to add, while `current` is only proposed. */
  readonly toAdd?: number;
}

const known = new Map<string, StateFolders>();
let host: string | undefined;

/** `.architect/<host>`: the only state folder that version 0.1.0 knows, and so the first choice for a new one. */
export function machineFolder(): string {
  host ??= hostname()
    .split(".")[0]
    ?.toLowerCase()
    .replace(/[^\w-]/g, "-");
  return `${STATE_FOLDER}/${host || "machine"}`;
}

/** As of the last `findStateFolders`. */
export function stateFolders(vault: string): StateFolders {
  return known.get(vault) ?? findStateFolders(vault);
}

/** Makes none, so it suits a read. */
export function findStateFolders(vault: string): StateFolders {
  recheckStateFolders();
  const own = machineFolder();
  let found: StateFolders;
  try {
    const { origins, nextNumber } = readAnchors(vault);
    const pathOf = ({ name }: { name: string }): string => `${STATE_FOLDER}/${name}`;
    const [current, ...former] = origins.flatMap((origin) => (origin.isOriginal ? pathOf(origin) : [])).reverse();
    const isTaken = origins.map(pathOf).includes(own) || existsSync(join(vault, own, HAS_ORIGIN));
    if (!isTaken && existsSync(join(vault, own))) former.push(own);
    found = current
      ? { current, former }
      : { current: isTaken ? `${own}-${randomText(6)}` : own, former: [], toAdd: nextNumber };
  } catch {
    // Notes can be read without it. A change tries again, and is refused with the reason.
    found = { current: own, former: [], toAdd: 1 };
  }
  known.set(vault, found);
  return found;
}

/** Runs `work` in a folder below the current one, making that first if it is missing: anyone may delete it any time. */
export function inStateFolder<T>(vault: string, part: string, work: (folder: string) => T): T {
  const { current, toAdd } = stateFolders(vault);
  try {
    if (toAdd === undefined) return work(resolveInside(vault, `${current}/${part}/`).slice(0, -1));
  } catch (error) {
    if (codeOf(error) !== "ENOENT") throw error;
  }
  const folder = resolveInside(vault, `${makeStateFolder(vault)}/${part}/`).slice(0, -1);
  makeFolder(folder);
  return work(folder);
}

function makeStateFolder(vault: string): string {
  const ignore = resolveInside(vault, IGNORE_FILE);
  makeFolder(join(vault, STATE_FOLDER));
  inheritOwnerAt(join(vault, STATE_FOLDER));
  // A full disk leaves it empty. A symbolic link has a size, and so is not followed.
  if (!lstatSync(ignore, { throwIfNoEntry: false })?.size) writeFileSync(ignore, "*\n");
  inheritOwnerAt(ignore);
  const proposed = findStateFolders(vault);
  if (proposed.toAdd === undefined) return proposed.current;

  addAnchor(vault, proposed.toAdd, proposed.current.slice(STATE_FOLDER.length + 1));
  const { current, toAdd } = findStateFolders(vault);
  if (toAdd !== undefined) throw new Error(`${STATE_FOLDER} can't be read. Delete it`);
  const marker = resolveInside(vault, `${current}/${HAS_ORIGIN}`);
  makeFolder(join(vault, current));
  if (!lstatSync(marker, { throwIfNoEntry: false })) writeFileSync(marker, "");
  // Root may have made it with version 0.1.0, and everyone uses it from now on.
  inheritOwnersBelow(join(vault, current));
  return current;
}

function inheritOwnersBelow(path: string): void {
  try {
    inheritOwnerAt(path);
    if (!lstatSync(path).isSymbolicLink()) for (const name of namesIn(path)) inheritOwnersBelow(join(path, name));
  } catch {
    // Tickets and staged files come and go meanwhile.
  }
}
