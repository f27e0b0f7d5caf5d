import { build, transformSync } from "esbuild";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { asAscii, bundledAssets, deferredLibraries, withoutUnusedParts } from "./scripts/build/bridge-plugins.mjs";
import { licenseComment, recordPackages } from "./scripts/build/licenses.mjs";
import { leanLibraries, pluginBundle } from "./scripts/build/plugin-bundle.mjs";

const shared = { bundle: true, minify: true, target: "es2022", logLevel: "warning", legalComments: "eof" };

/** The shared rules come first, so that a view's own can override them. */
function joinStyles(folder) {
  const names = readdirSync(folder).filter((name) => name.endsWith(".css"));
  names.sort((a, b) => Number(b === "base.css") - Number(a === "base.css") || a.localeCompare(b));
  const styles = names.map((name) => readFileSync(`${folder}/${name}`, "utf8")).join("\n");
  // This adds the prefixes that iPhones need, such as that of `user-select`.
  return transformSync(styles, { loader: "css", target: ["ios15", "chrome120"] }).code;
}

writeFileSync("styles.css", joinStyles("styles"));

const inPlugin = new Set();
const inBridge = new Set();
const forViews = (packages) => ({ ...shared, plugins: [leanLibraries, recordPackages(packages)] });

const page = await build({
  ...forViews(inBridge),
  entryPoints: ["src/views/page/main.tsx"],
  outdir: "page",
  format: "esm",
  splitting: true,
  write: false,
});

const plugin = await pluginBundle("src/plugin/main.ts", forViews(inPlugin));
writeFileSync("main.js", asAscii(plugin + licenseComment(inPlugin)));

/** What the bridge serves and installs, by file name. */
const assets = {
  "main.js": readFileSync("main.js"),
  "manifest.json": readFileSync("manifest.json"),
  "styles.css": readFileSync("styles.css"),
  "index.html": readFileSync("src/views/page/index.html"),
  "page.css": joinStyles("styles/page"),
  ...Object.fromEntries(page.outputFiles.map(({ path, contents }) => [`page/${basename(path)}`, contents])),
};

const forNode = {
  ...shared,
  platform: "node",
  format: "cjs",
  mainFields: ["module", "main"],
  // The optional native speed-ups of ws.
  external: ["bufferutil", "utf-8-validate"],
  // `import()` of Node's own modules becomes `require`, which spares starting the ES module loader.
  supported: { "dynamic-import": false },
  plugins: [withoutUnusedParts, recordPackages(inBridge)],
};

const bridge = "dist/vault-architect.cjs";
await build({
  ...forNode,
  entryPoints: ["src/bridge/main.ts"],
  outfile: bridge,
  // `init` copies the bridge into repositories that have linters.
  banner: { js: "#!/usr/bin/env node\n/* eslint-disable */" },
  footer: { js: "" },
  plugins: [
    ...forNode.plugins,
    bundledAssets(assets),
    deferredLibraries(["yaml", "markmap-lib/no-plugins", "ws"], forNode),
  ],
});
writeFileSync(bridge, asAscii(readFileSync(bridge, "utf8") + licenseComment(new Set([...inBridge, ...inPlugin]))));
