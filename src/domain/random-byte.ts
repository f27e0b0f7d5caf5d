/** Filled for many ids at a time, since each request for random bytes has a high fixed cost. */
const bytes = new Uint8Array(1_024);
let unused = 0;

export function randomByte(): number {
  if (unused === 0) unused = crypto.getRandomValues(bytes).length;
  return bytes[--unused]!;
}
