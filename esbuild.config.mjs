import { build } from "esbuild";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { brotliCompressSync, constants } from "node:zlib";

const shared = { bundle: true, minify: true, target: "es2022", logLevel: "warning", legalComments: "eof" };

/** The shared rules come first, so that a view's own can override them. */
function joinStyles(folder) {
  const names = readdirSync(folder).filter((name) => name.endsWith(".css"));
  names.sort((a, b) => Number(b === "base.css") - Number(a === "base.css") || a.localeCompare(b));
  return names.map((name) => readFileSync(`${folder}/${name}`, "utf8")).join("\n");
}

writeFileSync("styles.css", joinStyles("styles"));

const page = await build({
  ...shared,
  entryPoints: ["src/views/page/main.tsx"],
  outdir: "page",
  format: "esm",
  splitting: true,
  write: false,
});

await build({
  ...shared,
  entryPoints: ["src/plugin/main.ts"],
  outfile: "main.js",
  format: "cjs",
  external: ["obsidian", "node:*"],
  // Obsidian loads one file. What `import()` names is in it too, but is not evaluated until then.
  supported: { "dynamic-import": false },
});

/** What the bridge serves and installs, by file name. */
const assets = {
  "main.js": readFileSync("main.js"),
  "manifest.json": readFileSync("manifest.json"),
  "styles.css": readFileSync("styles.css"),
  "index.html": readFileSync("src/views/page/index.html"),
  "page.css": joinStyles("styles/page"),
  ...Object.fromEntries(page.outputFiles.map(({ path, contents }) => [`page/${basename(path)}`, contents])),
};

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
  // The optional native speed-ups of ws.
  external: ["bufferutil", "utf-8-validate"],
  // `import()` of Node's own modules becomes `require`, which spares starting the ES module loader.
  supported: { "dynamic-import": false },
  banner: { js: "#!/usr/bin/env node" },
  plugins: [bundledAssets, withoutHtmlParser],
});
