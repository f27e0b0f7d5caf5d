import { existsSync, lstatSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { randomText } from "../domain/ids";
import { STATE_FOLDER } from "../store/storage";
import { codeOf } from "./error-code";
import { namesIn } from "./folder-names";
import { inheritOwnerAt, makeFolder } from "./ownership";
import { reliableStampFrom } from "./read-file";
import { addAnchor, ANCHORS_FOLDER, readAnchors } from "./state-anchors";
import { resolveInside } from "./vault-path";

const IGNORE_FILE = `${STATE_FOLDER}/.gitignore`;
/** Marks a state folder that has an anchor, in case a sync service copies the folder before the anchor. */
const HAS_ANCHOR = "has-origin";

export interface StateFolders {
  /** `.architect/<name>`, where everyone who uses this directory keeps the lock, the journal and the claims. */
  readonly current: string;
  /** State folders that were used here before, such as that of version 0.1.0, whose bridges may still be running. */
  readonly former: readonly string[];
  /** Set while `current` has no anchor yet: the number that its anchor will get. */
  readonly anchorToAdd?: number;
}

const known = new Map<string, StateFolders & { readonly stamp?: string }>();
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

/** Finds them again if a state folder or an anchor has come or gone. */
export function refreshStateFolders(vault: string): void {
  const { stamp } = known.get(vault) ?? {};
  if (stamp === undefined || stamp !== stampOfFolders(vault)) findStateFolders(vault);
}

function stampOfFolders(vault: string): string | undefined {
  try {
    const stamps = [STATE_FOLDER, ANCHORS_FOLDER].map((folder) => reliableStampFrom(lstatSync(`${vault}/${folder}`)));
    return stamps.includes(undefined) ? undefined : stamps.join();
  } catch {
    return undefined;
  }
}

/** Creates no state folder, so that reading a vault leaves none behind. */
export function findStateFolders(vault: string): StateFolders {
  const [own, stamp] = [machineFolder(), stampOfFolders(vault)];
  let found: StateFolders;
  try {
    const { anchors, nextNumber } = readAnchors(vault);
    const pathOf = ({ name }: { name: string }): string => `${STATE_FOLDER}/${name}`;
    const [current, ...former] = anchors.flatMap((anchor) => (anchor.isOriginal ? pathOf(anchor) : [])).reverse();
    const isTaken = anchors.map(pathOf).includes(own) || existsSync(join(vault, own, HAS_ANCHOR));
    if (!isTaken && existsSync(join(vault, own))) former.push(own);
    found = current
      ? { current, former }
      : { current: isTaken ? `${own}-${randomText(6)}` : own, former: [], anchorToAdd: nextNumber };
  } catch {
    // Notes can be read without it. A change tries again, and is refused with the reason.
    found = { current: own, former: [], anchorToAdd: 1 };
  }
  known.set(vault, { ...found, stamp: found.anchorToAdd === undefined ? stamp : undefined });
  return found;
}

/** Runs `work` in a subfolder of the state folder. Creates both if they are missing, since anyone may delete them. */
export function inStateFolder<T>(vault: string, part: string, work: (folder: string) => T): T {
  const { current, anchorToAdd } = stateFolders(vault);
  try {
    if (anchorToAdd === undefined) return work(resolveInside(vault, `${current}/${part}/`).slice(0, -1));
  } catch (error) {
    if (codeOf(error) !== "ENOENT") throw error;
  }
  const folder = resolveInside(vault, `${makeStateFolder(vault)}/${part}/`).slice(0, -1);
  makeFolder(folder);
  return work(folder);
}

/** Replaces a file in a subfolder of the state folder, in one step. */
export function writeStateFile(vault: string, part: string, name: string, text: string): void {
  inStateFolder(vault, part, (folder) => {
    const temporary = join(folder, `.${process.pid}.new`);
    // A clone may have put a symbolic link at either name. Neither "wx" nor a rename follows one.
    rmSync(temporary, { force: true });
    writeFileSync(temporary, text, { flag: "wx" });
    inheritOwnerAt(temporary);
    renameSync(temporary, join(folder, name));
  });
}

function makeStateFolder(vault: string): string {
  const ignore = resolveInside(vault, IGNORE_FILE);
  makeFolder(join(vault, STATE_FOLDER));
  inheritOwnerAt(join(vault, STATE_FOLDER));
  // Rewrite it if a full disk left it empty. A symbolic link has a nonzero size, so nothing is written through one.
  if (!lstatSync(ignore, { throwIfNoEntry: false })?.size) writeFileSync(ignore, "*\n");
  inheritOwnerAt(ignore);
  const proposed = findStateFolders(vault);
  if (proposed.anchorToAdd === undefined) return proposed.current;

  addAnchor(vault, proposed.anchorToAdd, proposed.current.slice(STATE_FOLDER.length + 1));
  const { current, anchorToAdd } = findStateFolders(vault);
  if (anchorToAdd !== undefined) throw new Error(`${STATE_FOLDER} can't be read. Delete it`);
  const marker = resolveInside(vault, `${current}/${HAS_ANCHOR}`);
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
