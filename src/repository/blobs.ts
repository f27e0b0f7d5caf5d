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
  const contents = new Map<string, Buffer>();
  const wanted = [...new Set(ids)].filter(Boolean);
  if (wanted.length === 0) return contents;
  const sizes = (await run(["cat-file", "--batch-check", "--buffer"], `${wanted.join("\n")}\n`)).toString();
  const blobs = [...sizes.matchAll(/^(\w+) blob (\d+)$/gm)].filter(([, , size]) => Number(size) <= maxBytes);
  if (blobs.length === 0) return contents;
  const output = await run(["cat-file", "--batch", "--buffer"], blobs.map(([, id]) => `${id}\n`).join(""));
  let at = 0;
  for (const [header, id, size] of blobs) {
    const start = at + header.length + 1;
    contents.set(id!, output.subarray(start, start + Number(size)));
    at = start + Number(size) + 1;
  }
  return contents;
}
