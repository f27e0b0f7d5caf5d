import { readFileSync, readlinkSync } from "node:fs";
import { join } from "node:path";
import { blobId } from "../blobs";
import { git, required } from "../git";
import { MAX_TEXT_BYTES, statOf } from "./file-contents";

/**
 * The ids that files would have if they were committed. Nothing is stored. `inHead` gives each file's committed
 * version, if it has one.
 */
export async function versionsOnDisk(
  root: string,
  inHead: ReadonlyMap<string, string | undefined>,
  algorithm: "sha1" | "sha256",
): Promise<Map<string, string>> {
  const idOf = (contents: Buffer | string): string => blobId(contents, algorithm);
  const versions = new Map<string, string>();
  const forGit: string[] = [];
  for (const [path, committed] of inHead) {
    const stats = statOf(root, path);
    if (!stats || (stats.isDirectory() && !statOf(root, `${path}/.git`))) continue;
    const isLarge = stats.size > MAX_TEXT_BYTES;
    const bytes = stats.isFile() && !isLarge ? bytesOf(join(root, path)) : undefined;
    if (stats.isSymbolicLink()) versions.set(path, idOf(readlinkSync(join(root, path))));
    // Only git knows whether it would convert the line ends.
    else if (bytes?.includes("\r") || (isLarge && committed)) forGit.push(path);
    // Size and time stand for a submodule, an unreadable file, or a large new one such as a video.
    else versions.set(path, idOf(bytes ?? `${stats.size} ${stats.mtimeMs}`));
  }
  if (forGit.length === 0) return versions;
  const input = forGit.map((path) => `${quoted(join(root, path))}\n`).join("");
  const ids = required(await git(root, ["hash-object", "--stdin-paths"], input), root).split("\n");
  forGit.forEach((path, at) => versions.set(path, ids[at]!));
  return versions;
}

function quoted(path: string): string {
  return `"${path.replace(/["\\]/g, "\\$&").replaceAll("\n", "\\n")}"`;
}

function bytesOf(file: string): Buffer | undefined {
  try {
    return readFileSync(file);
  } catch {
    return undefined;
  }
}
