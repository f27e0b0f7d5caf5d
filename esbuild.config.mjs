import { build } from "esbuild";
import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { bundledAssets } from "./scripts/build/bundled-assets.mjs";
import { licenseComment } from "./scripts/build/licenses.mjs";
import { BRIDGE, PAGE, PLUGIN } from "./scripts/build/options.mjs";
import { buildPlugin } from "./scripts/build/plugin-bundle.mjs";
import { joinStyles } from "./scripts/build/styles.mjs";

writeFileSync("styles.css", joinStyles("styles"));

const [page, plugin] = await Promise.all([build(PAGE), buildPlugin()]);
appendFileSync(PLUGIN.outfile, licenseComment(plugin));

/** What the bridge installs and serves, by file name. */
const assets = {
  "main.js": readFileSync(PLUGIN.outfile),
  "manifest.json": readFileSync("manifest.json"),
  "styles.css": readFileSync("styles.css"),
  "index.html": readFileSync("src/views/page/index.html"),
  "page.css": joinStyles("styles/page"),
  ...Object.fromEntries(page.outputFiles.map(({ path, contents }) => [`page/${basename(path)}`, contents])),
};

const bridge = await build({ ...BRIDGE, plugins: [bundledAssets(assets)] });
appendFileSync(BRIDGE.outfile, licenseComment(bridge, page, plugin));
