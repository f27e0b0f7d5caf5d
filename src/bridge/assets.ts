/** A file that the build packed into the bridge: the plugin's three, or one of the browser page's. */
export async function asset(name: string): Promise<Buffer | undefined> {
  const [{ default: assets }, zlib] = await Promise.all([import("bundled-assets"), import("node:zlib")]);
  const packed = Object.hasOwn(assets, name) ? assets[name] : undefined;
  return packed === undefined ? undefined : zlib.brotliDecompressSync(Buffer.from(packed, "base64"));
}
