import { lstatSync, mkdirSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { STATE_FOLDER } from "../store/storage";
import { resolveInside } from "./vault-path";
import { codeOf } from "./error-code";

export const IGNORE_FILE = `${STATE_FOLDER}/.gitignore`;

let name: string | undefined;

/** `.architect/<machine>`. The host's domain is left out, since it changes with the network. */
export function machineFolder(): string {
  name ??= hostname()
    .split(".")[0]
    ?.toLowerCase()
    .replace(/[^\w-]/g, "-");
  return `${STATE_FOLDER}/${name || "machine"}`;
}

/** Runs `work` in a folder below this machine's, making that first if it is missing: anyone may delete it any time. */
export function inStateFolder<T>(vault: string, part: string, work: (folder: string) => T): T {
  const folder = resolveInside(vault, `${machineFolder()}/${part}/`).slice(0, -1);
  try {
    return work(folder);
  } catch (error) {
    if (codeOf(error) !== "ENOENT") throw error;
    mkdirSync(folder, { recursive: true });
    const ignore = join(vault, IGNORE_FILE);
    // A full disk leaves it empty. A symbolic link has a size, and so is not followed.
    if (!lstatSync(ignore, { throwIfNoEntry: false })?.size) writeFileSync(ignore, "*\n");
    return work(folder);
  }
}
