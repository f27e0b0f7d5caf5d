// esbuild's options for each of the three bundles.
import { patchCytoscape } from "./patch-cytoscape.mjs";

const shared = {
  bundle: true,
  minify: true,
  target: "es2022",
  logLevel: "warning",
  legalComments: "eof",
  metafile: true,
  // Paths go into the hashes of chunk names, so a linked node_modules would otherwise give other bytes.
  preserveSymlinks: true,
};

/** One CommonJS file. A module behind `import()` is in it, and runs when it is first asked for. */
const singleFile = { ...shared, format: "cjs", supported: { "dynamic-import": false } };

/** markmap-lib would bring a second markdown-it, and `import` beside `require` a third. */
const oneMarkdownIt = { "markdown-it": "./node_modules/markdown-it/dist/markdown-it.cjs.js" };

/** The browser page that `serve` shows. */
export const PAGE = {
  ...shared,
  entryPoints: ["src/views/page/main.tsx"],
  outdir: "page",
  format: "esm",
  splitting: true,
  write: false,
  alias: oneMarkdownIt,
  plugins: [patchCytoscape],
};

export const PLUGIN = {
  ...singleFile,
  entryPoints: ["src/plugin/main.ts"],
  outfile: "main.js",
  external: ["obsidian", "node:*"],
  alias: oneMarkdownIt,
  plugins: [patchCytoscape],
};

export const BRIDGE = {
  ...singleFile,
  entryPoints: ["src/bridge/main.ts"],
  outfile: "dist/vault-architect.cjs",
  platform: "node",
  mainFields: ["module", "main"],
  // The optional native speed-ups of ws.
  external: ["bufferutil", "utf-8-validate"],
  // `init` copies the bridge into repositories that have linters.
  banner: { js: "#!/usr/bin/env node\n/* eslint-disable */" },
};
