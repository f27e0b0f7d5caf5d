import { build } from "esbuild";
import { readFileSync } from "node:fs";
import { brotliCompressSync, constants } from "node:zlib";

const shared = { bundle: true, minify: true, target: "es2022", logLevel: "warning", legalComments: "eof" };

/** What the bridge serves and installs, by file name. */
const assets = { "manifest.json": readFileSync("manifest.json") };

const pack = (bytes) =>
  brotliCompressSync(bytes, { params: { [constants.BROTLI_PARAM_QUALITY]: 5 } }).toString("base64");
const bundledAssets = {
  name: "bundled-assets",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^bundled-assets$/ }, ({ path }) => ({ path, namespace: "assets" }));
    onLoad({ filter: /./, namespace: "assets" }, () => ({
      contents: JSON.stringify(Object.fromEntries(Object.entries(assets).map(([name, bytes]) => [name, pack(bytes)]))),
      loader: "json",
    }));
  },
};

/** Outlines need only markmap-lib's tokens. Its HTML parser would be an eighth of the bridge, read at every start. */
const withoutHtmlParser = {
  name: "without-html-parser",
  setup({ onLoad }) {
    onLoad({ filter: /node_modules[\\/]markmap-html-parser[\\/]/ }, () => ({
      contents: "export const buildTree = null;",
    }));
  },
};

await build({
  ...shared,
  entryPoints: ["src/bridge/main.ts"],
  outfile: "dist/vault-architect.cjs",
  platform: "node",
  format: "cjs",
  mainFields: ["module", "main"],
  // `import()` of Node's own modules becomes `require`, which spares starting the ES module loader.
  supported: { "dynamic-import": false },
  banner: { js: "#!/usr/bin/env node" },
  plugins: [bundledAssets, withoutHtmlParser],
});
