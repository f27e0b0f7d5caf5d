/** A file that the build embedded in the bridge: the plugin's three, or one of the browser page's. */
export async function asset(name: string): Promise<Buffer | undefined> {
  const [{ default: assets }, zlib] = await Promise.all([import("bundled-assets"), import("node:zlib")]);
  const compressed = Object.hasOwn(assets, name) ? assets[name] : undefined;
  return compressed === undefined ? undefined : zlib.brotliDecompressSync(Buffer.from(compressed, "base64"));
}
