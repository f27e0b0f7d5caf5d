import { build, transform } from "esbuild";
import { writeFileSync } from "node:fs";
import { basename } from "node:path";
import { PLUGIN } from "./options.mjs";

const unminified = { minify: false, minifySyntax: true, write: false };

/**
 * Builds main.js in three passes: into chunks, which are joined, and then minified.
 *
 * Without the chunks, esbuild keeps unused code behind an `import()`, such as all of d3, with a `new Function` that
 * Obsidian's review refuses. Minifying comes last because it would make esbuild wrap each lazy module in an arrow
 * function. V8 parses those fully when Obsidian starts, while it only skims a method.
 *
 * Returns the first pass, whose metafile names the packages.
 */
export async function buildPlugin() {
  const split = await build({
    ...PLUGIN,
    ...unminified,
    entryPoints: { entry: PLUGIN.entryPoints[0] },
    outfile: undefined,
    outdir: "chunks",
    format: "esm",
    splitting: true,
    supported: {},
  });
  const texts = new Map(split.outputFiles.map(({ path, text }) => [basename(path), text]));
  const chunks = {
    name: "chunks",
    setup({ onResolve, onLoad }) {
      onResolve({ filter: /^\.\// }, ({ path }) => ({ path: basename(path), namespace: "chunk" }));
      onLoad({ filter: /./, namespace: "chunk" }, ({ path }) => ({ contents: texts.get(path) }));
    },
  };
  const joined = await build({ ...PLUGIN, ...unminified, entryPoints: ["./entry.js"], plugins: [chunks] });
  const { format, target, legalComments } = PLUGIN;
  const { code } = await transform(joined.outputFiles[0].text, { minify: true, format, target, legalComments });
  writeFileSync(PLUGIN.outfile, code);
  return split;
}
