import { build } from "esbuild";
import { basename } from "node:path";
import { PLUGIN } from "./options.mjs";

/**
 * Builds main.js in two passes: into chunks, which are then joined. In one pass, esbuild keeps unused code behind an
 * `import()`, such as all of d3, with a `new Function` that Obsidian's review refuses.
 * Returns the first pass, whose metafile names the packages.
 */
export async function buildPlugin() {
  const split = await build({
    ...PLUGIN,
    entryPoints: { entry: PLUGIN.entryPoints[0] },
    outfile: undefined,
    outdir: "chunks",
    format: "esm",
    splitting: true,
    supported: {},
    write: false,
  });
  const texts = new Map(split.outputFiles.map(({ path, text }) => [basename(path), text]));
  const chunks = {
    name: "chunks",
    setup({ onResolve, onLoad }) {
      onResolve({ filter: /^\.\// }, ({ path }) => ({ path: basename(path), namespace: "chunk" }));
      onLoad({ filter: /./, namespace: "chunk" }, ({ path }) => ({ contents: texts.get(path) }));
    },
  };
  // Obsidian wraps main.js in a function. There V8 parses an arrow function fully at once, but only skims a `function`.
  const supported = { ...PLUGIN.supported, arrow: false };
  await build({ ...PLUGIN, entryPoints: ["./entry.js"], supported, plugins: [chunks] });
  return split;
}
