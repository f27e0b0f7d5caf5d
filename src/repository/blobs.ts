import { createHash } from "node:crypto";

/** The id that git gives these contents. */
export function blobId(contents: Buffer | string, algorithm: "sha1" | "sha256" = "sha1"): string {
  return createHash(algorithm)
    .update(`blob ${Buffer.byteLength(contents)}\0`)
    .update(contents)
    .digest("hex");
}

/** The contents by id. A blob that is missing or larger than `maxBytes` is left out. `run` runs a git command. */
export async function readBlobs(
  run: (args: string[], input: string) => Promise<Buffer>,
  ids: Iterable<string>,
  maxBytes: number,
): Promise<Map<string, Buffer>> {
  const wanted = [...new Set(ids)].filter(Boolean);
  if (wanted.length === 0) return new Map();
  const sizes = (await run(["cat-file", "--batch-check", "--buffer"], `${wanted.join("\n")}\n`)).toString();
  const blobs = [...sizes.matchAll(/^(\w+) blob (\d+)$/gm)].filter(([, , size]) => Number(size) <= maxBytes);
  return blobs.length === 0 ? new Map() : blobsIn(await run(READ_BLOBS, blobs.map(([, id]) => `${id}\n`).join("")));
}

/** Takes an id on each line. */
export const READ_BLOBS = ["cat-file", "--batch", "--buffer"];

/** The contents by id, from the output of `READ_BLOBS`. */
export function blobsIn(output: Buffer): Map<string, Buffer> {
  const blobs = new Map<string, Buffer>();
  for (let at = 0; at < output.length;) {
    const start = output.indexOf("\n", at) + 1 || output.length;
    // An object that is missing, such as a submodule's commit, has no size and no contents.
    const [id = "", type, size] = output.toString("latin1", at, start - 1).split(" ");
    at = size === undefined ? start : start + Number(size) + 1;
    if (type === "blob") blobs.set(id, output.subarray(start, at - 1));
  }
  return blobs;
}
