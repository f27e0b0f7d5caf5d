import { brotliCompressSync, constants } from "node:zlib";

/** Higher levels would add seconds to each build. */
const BROTLI = { params: { [constants.BROTLI_PARAM_QUALITY]: 5 } };

/** An esbuild plugin that provides the module `bundled-assets`, which src/bridge/assets.ts reads. */
export function bundledAssets(files) {
  const compressed = Object.entries(files).map(([name, bytes]) => [
    name,
    brotliCompressSync(bytes, BROTLI).toString("base64"),
  ]);
  return {
    name: "bundled-assets",
    setup({ onResolve, onLoad }) {
      const contents = `export default ${JSON.stringify(Object.fromEntries(compressed))};`;
      onResolve({ filter: /^bundled-assets$/ }, ({ path }) => ({ path, namespace: "assets" }));
      onLoad({ filter: /./, namespace: "assets" }, () => ({ contents }));
    },
  };
}
