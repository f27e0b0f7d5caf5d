import { lstatSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { randomText } from "../domain/ids";
import { STATE_FOLDER } from "../store/storage";
import { namesIn } from "./folder-names";
import { makeFolder } from "./ownership";
import { statOf } from "./read-file";
import { resolveInside } from "./vault-path";

// A state folder that a sync service or a backup copied here must not be used: its lock and its unfinished changes
// belong to another machine. So each state folder has an anchor, the empty file `.origins/<number>/<name>.<id>`. The
// anchor's inode and change time are recorded in the names of empty files beside it. Both differ in a copy, while at
// least one stays the same under another host name or mount.

export const ANCHORS_FOLDER = `${STATE_FOLDER}/.origins`;
const ANCHOR = /^([\w-]+)\.\w+$/;

export interface Anchor {
  readonly number: number;
  /** The state folder's name. */
  readonly name: string;
  readonly isOriginal: boolean;
}

/** Oldest first. */
export function readAnchors(vault: string): { anchors: Anchor[]; nextNumber: number } {
  const root = resolveInside(vault, `${ANCHORS_FOLDER}/`);
  const numbers = namesIn(root).filter((name) => /^[1-9]\d{0,8}$/.test(name));
  const anchors: Anchor[] = [];
  let last = 0;
  for (last of numbers.map(Number).sort((a, b) => a - b)) {
    if (lstatSync(root + last, { throwIfNoEntry: false })?.isSymbolicLink()) continue;
    const files = namesIn(root + last).sort();
    for (const file of files) {
      const name = ANCHOR.exec(file)?.[1];
      // Two machines with one host name may both have used this name before they synced. The older anchor wins.
      if (!name || anchors.some((anchor) => anchor.name === name)) continue;
      anchors.push({ number: last, name, isOriginal: verifyAnchor(`${root}${last}`, file, files) });
    }
  }
  return { anchors, nextNumber: last + 1 };
}

/** Does nothing if another process took the number first, so that all who start together agree on one folder. */
export function addAnchor(vault: string, number: number, name: string): void {
  const root = resolveInside(vault, `${ANCHORS_FOLDER}/`);
  const temporary = `${root}new-${randomText(8)}`;
  const anchor = `${temporary}/${name}.${randomText(8)}`;
  try {
    makeFolder(temporary);
    writeFileSync(anchor, "");
    for (const fingerprint of fingerprintsOf(anchor)) writeFileSync(`${anchor}.${fingerprint}`, "");
    renameSync(temporary, root + number);
  } catch (error) {
    rmSync(temporary, { recursive: true, force: true });
    if (!lstatSync(root + number, { throwIfNoEntry: false })) throw error;
  }
}

/** Whether the anchor is the original. One matching fingerprint is enough, and the other is then recorded too. */
function verifyAnchor(folder: string, anchor: string, files: readonly string[]): boolean {
  const records = fingerprintsOf(`${folder}/${anchor}`).map((fingerprint) => `${anchor}.${fingerprint}`);
  const missing = records.filter((record) => !files.includes(record));
  if (missing.length === records.length && !files.some((file) => isSameSecond(file, records.at(-1)))) return false;
  try {
    for (const record of missing) writeFileSync(`${folder}/${record}`, "", { flag: "wx" });
  } catch {
    // A read-only vault, or another process was first.
  }
  return true;
}

/** Some mounts cut times to whole seconds. */
function isSameSecond(record: string, own = ""): boolean {
  const isCut = record.endsWith("000") || own.endsWith("000");
  return isCut && own.includes(".ctime-") && record.slice(0, -3) === own.slice(0, -3);
}

/** There are two, since `chown` alters the change time, and a virtual machine's mount has its own inode numbers. */
function fingerprintsOf(path: string): string[] {
  const stats = statOf(path);
  return stats ? [`inode-${stats.ino}-${Math.floor(stats.birthtimeMs)}`, `ctime-${Math.floor(stats.ctimeMs)}`] : [];
}
