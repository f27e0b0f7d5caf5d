import { lstatSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { randomText } from "../domain/ids";
import { STATE_FOLDER } from "../store/storage";
import { namesIn } from "./folder-names";
import { makeFolder } from "./ownership";
import { statOf } from "./read-file";
import { resolveInside } from "./vault-path";

// Tells a state folder that was made in this very directory, under any host name or mount, from one that was copied in.
// Each has an empty anchor file, `.origins/<number>/<name>.<id>`. What a copy can't keep of that file is recorded
// beside it, in the names of further empty files.

const ORIGINS = `${STATE_FOLDER}/.origins`;
const ANCHOR = /^([\w-]+)\.\w+$/;

export interface Anchor {
  readonly number: number;
  /** The state folder's name. */
  readonly name: string;
  readonly isOriginal: boolean;
}

/** Oldest first. */
export function readAnchors(vault: string): { origins: Anchor[]; nextNumber: number } {
  const root = resolveInside(vault, `${ORIGINS}/`);
  const numbers = namesIn(root).filter((name) => /^[1-9]\d{0,8}$/.test(name));
  const origins: Anchor[] = [];
  let last = 0;
  for (last of numbers.map(Number).sort((a, b) => a - b)) {
    if (lstatSync(root + last, { throwIfNoEntry: false })?.isSymbolicLink()) continue;
    const files = namesIn(root + last).sort();
    for (const file of files) {
      const name = ANCHOR.exec(file)?.[1];
      // Two machines of one name may each have taken it before they synced. The first keeps it.
      if (!name || origins.some((origin) => origin.name === name)) continue;
      origins.push({ number: last, name, isOriginal: recognize(`${root}${last}`, file, files) });
    }
  }
  return { origins, nextNumber: last + 1 };
}

/** Does nothing if another process took the number first, so that all who start together agree on one folder. */
export function addAnchor(vault: string, number: number, name: string): void {
  const root = resolveInside(vault, `${ORIGINS}/`);
  const draft = `${root}new-${randomText(8)}`;
  const anchor = `${draft}/${name}.${randomText(8)}`;
  try {
    makeFolder(draft);
    writeFileSync(anchor, "");
    for (const fingerprint of fingerprintsOf(anchor)) writeFileSync(`${anchor}.${fingerprint}`, "");
    renameSync(draft, root + number);
  } catch (error) {
    rmSync(draft, { recursive: true, force: true });
    if (!lstatSync(root + number, { throwIfNoEntry: false })) throw error;
  }
}

/** Either fingerprint proves the anchor. The other is then recorded too, for when the first one changes. */
function recognize(folder: string, anchor: string, files: readonly string[]): boolean {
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

/** The inode outlasts `chown`, but a virtual machine's mount numbers files its own way. The change time does the reverse. */
function fingerprintsOf(path: string): string[] {
  const stats = statOf(path);
  return stats ? [`inode-${stats.ino}-${Math.floor(stats.birthtimeMs)}`, `ctime-${Math.floor(stats.ctimeMs)}`] : [];
}
