/** Files that the build embeds in the bridge, so that it is one file. */
declare module "bundled-assets" {
  /** Brotli, as base64, by file name. */
  const assets: Readonly<Record<string, string>>;
  export default assets;
}
