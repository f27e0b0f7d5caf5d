import { lstatSync, readFileSync, readlinkSync, type Stats } from "node:fs";
import { join } from "node:path";
import { blobsIn, READ_BLOBS, readBlobs } from "../blobs";
import { gitBytes, required } from "../git";

/** A larger file counts as binary. */
export const MAX_TEXT_BYTES = 32_000_000;
/** Git looks this far for a zero byte, to tell whether a file is binary. */
const BINARY_PROBE_BYTES = 8_000;

export function statOf(root: string, path: string): Stats | undefined {
  try {
    return lstatSync(join(root, path));
  } catch {
    return undefined;
  }
}

/** The lines of a file in the worktree. A link is not followed: as in git, its text is its target's path. */
export function linesOnDisk(root: string, path: string): string[] {
  const stats = statOf(root, path);
  try {
    if (stats?.isSymbolicLink()) return [readlinkSync(join(root, path))];
    return stats?.isFile() && stats.size <= MAX_TEXT_BYTES ? linesIn(readFileSync(join(root, path))) : [];
  } catch {
    return [];
  }
}

/** Reads versions that git has stored, and returns a function that gives the lines of each. */
export async function readVersions(
  root: string,
  versions: readonly (string | undefined)[],
): Promise<(version: string | undefined) => string[]> {
  const ids = [...new Set(versions)].flatMap((version) => version || []);
  if (ids.length === 0) return () => [];
  const run = async (args: string[], input: string): Promise<Buffer> =>
    required(await gitBytes(root, args, { input }), root);
  // Leaving out the large ones takes a second run of git, so that is done only if they are too large together.
  const all = await gitBytes(root, READ_BLOBS, { input: `${ids.join("\n")}\n`, maxBytes: MAX_TEXT_BYTES });
  const contents = all ? blobsIn(all) : await readBlobs(run, ids, MAX_TEXT_BYTES);
  return (version) => (version && contents.has(version) ? linesIn(contents.get(version)!) : []);
}

/** Without line ends or a byte order mark. A binary file has none. */
function linesIn(bytes: Buffer): string[] {
  const isUtf16 = bytes[0] === 0xff && bytes[1] === 0xfe;
  if (!isUtf16 && bytes.subarray(0, BINARY_PROBE_BYTES).includes(0)) return [];
  const text = bytes.toString(isUtf16 ? "utf16le" : "utf8").replace(/^\uFEFF/, "");
  const lines = text.split(text.includes("\r") ? /\r?\n/ : "\n");
  if (lines.at(-1) === "") lines.pop();
  return lines;
}
