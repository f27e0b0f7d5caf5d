// Builds the Obsidian plugin into a vault, with source maps, and again whenever a source file changes.
import { context } from "esbuild";
import { cpSync, existsSync, mkdirSync, watch, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { PLUGIN } from "./build/options.mjs";
import { joinStyles } from "./build/styles.mjs";

const [named] = process.argv.slice(2);
// npm runs a script in the project's folder, and the path was typed in INIT_CWD.
const vault = named ? resolve(process.env.INIT_CWD ?? ".", named) : resolve(".demo");
if (!existsSync(vault)) {
  if (named) {
    console.error(`There is no folder ${vault}. Name a vault, or nothing for a copy of the example.`);
    process.exit(1);
  }
  cpSync("example-vault", vault, { recursive: true });
}

const folder = join(vault, ".obsidian/plugins/vault-architect");
mkdirSync(folder, { recursive: true });
cpSync("manifest.json", join(folder, "manifest.json"));
// Tells the Hot Reload plugin to watch this folder.
writeFileSync(join(folder, ".hotreload"), "");

function writeStyles() {
  try {
    writeFileSync(join(folder, "styles.css"), joinStyles("styles"));
  } catch (error) {
    // An editor may remove a file for a moment as it saves, and the watch has to outlive that.
    console.error(error.message);
  }
}
writeStyles();
watch("styles", writeStyles);

console.log(`Building into ${folder}\nTurn the plugin on in Obsidian, and off and on again after a change.`);
// Obsidian evaluates main.js as text, so only an inline source map is found.
const options = { outfile: join(folder, "main.js"), minify: false, sourcemap: "inline", logLevel: "info" };
await (await context({ ...PLUGIN, ...options })).watch();
