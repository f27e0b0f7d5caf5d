import { createHash } from "node:crypto";
import { git, required } from "../git";
import { statOf } from "./file-contents";
import type { CodeFolder } from "./file-edit";
import { readStatus } from "./uncommitted";

const EXECUTABLE_MODE = "100755";
const OWNER_MAY_EXECUTE = 0o100;

/** Files are known by the ids that git gives their contents, so only uncommitted ones have to be read. */
export async function fingerprintOf(folder: CodeFolder): Promise<string> {
  const { root, onlyCode } = folder;
  const [index, status] = await Promise.all([
    git(root, ["ls-files", "-z", "--stage", "--", ...onlyCode]),
    readStatus(folder),
  ]);
  const files = new Map<string, string>();
  for (const [, mode, version, path] of required(index, root).matchAll(/(\d+) (\w+) \d\t([^\0]+)\0/g))
    files.set(path!, `${version} ${mode === EXECUTABLE_MODE}`);
  for (const { path, after } of status) {
    const stats = statOf(root, path);
    if (after && stats) files.set(path, `${after} ${stats.isFile() && (stats.mode & OWNER_MAY_EXECUTE) !== 0}`);
    else files.delete(path);
  }
  const entries = [...files].map(([path, version]) => `${path}\0${version}\0`);
  return createHash("sha256").update(entries.sort().join("")).digest("hex");
}
