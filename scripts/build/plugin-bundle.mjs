import { build } from "esbuild";
import { createRequire } from "node:module";
import { basename, join } from "node:path";

// Obsidian loads one file, and parses all of it at every start. What is here keeps that short.

/**
 * The plugin as one CommonJS file, in which what `import()` names is not evaluated until then. Left to itself, esbuild
 * would wrap each such module in a function and keep much that is never called. So the code is first split into chunks.
 */
export async function pluginBundle(entry, options) {
  const common = { ...options, external: ["obsidian", "node:*"], write: false };
  const split = await build({ ...common, entryPoints: { entry }, outdir: "chunks", format: "esm", splitting: true });
  const texts = new Map(split.outputFiles.map(({ path, text }) => [basename(path), text]));
  const chunks = {
    name: "chunks",
    setup({ onResolve, onLoad }) {
      onResolve({ filter: /^\.\// }, ({ path }) => ({ path: basename(path), namespace: "chunk" }));
      onLoad({ filter: /./, namespace: "chunk" }, ({ path }) => ({ contents: texts.get(path) }));
    },
  };
  const joined = await build({
    ...common,
    entryPoints: ["./entry.js"],
    format: "cjs",
    supported: { "dynamic-import": false },
    plugins: [chunks],
  });
  return joined.outputFiles[0].text;
}

/** What stands in for a library's file, by the end of its path. */
const REPLACED = {
  // The views place their own cards, so cytoscape only holds the viewport and draws lines.
  "cytoscape/src/collection/algorithms/index.mjs": "export default {};",
  "cytoscape/src/extensions/layout/index.mjs":
    'import impl from "./preset.mjs"; export default [{ name: "preset", impl }];',
  "cytoscape/src/extensions/renderer/canvas/webgl/drawing-redraw-webgl.mjs": "export default {};",
  // It would read `process`, which a phone doesn't have.
  "cytoscape/src/version.mjs": "export default undefined;",
  // Its last resort is the Function constructor, which Obsidian's review refuses.
  "lodash/_root.js": "module.exports = globalThis;",
  // markdown-it only decodes entities.
  "entities/lib/esm/generated/encode-html.js": "export default new Map();",
};

/** Leaves out what the views never call. Cytoscape is built from its source for that, with `heap` and `lodash`. */
export const leanLibraries = {
  name: "lean-libraries",
  setup({ onResolve, onLoad }) {
    const cytoscape = join(createRequire(import.meta.url).resolve("cytoscape"), "../../src/index.mjs");
    onResolve({ filter: /^cytoscape$/ }, () => ({ path: cytoscape }));
    for (const [file, contents] of Object.entries(REPLACED)) {
      onLoad({ filter: new RegExp(`/${file}$`.replaceAll("/", "[\\\\/]")) }, () => ({ contents }));
    }
  },
};
