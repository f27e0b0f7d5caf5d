import { spawnSync } from "node:child_process";
import { rmSync } from "node:fs";
import { cpus } from "node:os";
import { parseArgs } from "node:util";
import { checks } from "./checks";
import { commands } from "./commands";
import { hooks } from "./hooks";
import { installPeers } from "./products";
import { SCRATCH } from "./measure";
import { pluginStart } from "./plugin-start";
import { review } from "./review";
import { run } from "./run";
import { scale, sideBySide } from "./side-by-side";
import { sync } from "./sync";
import { tools } from "./tools";
import { VIEW_CASES, views } from "./views";
import { workingLoop } from "./working-loop";
import { writers } from "./writers";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { sizes: { type: "string" }, plan: { type: "string", multiple: true }, "as-is": { type: "boolean" } },
});
const sizes = (usual: number[]) => values.sizes?.split(",").map(Number) ?? usual;

/** Task Master sends error reports even when told not to, so the peers run with no network. */
async function peers() {
  installPeers();
  const wanted = sizes([200, 2_000, 10_000]);
  if (values["as-is"]) return sideBySide(wanted);
  const again = [process.execPath, process.argv[1], "peers", "--as-is", `--sizes=${wanted}`];
  if (spawnSync("unshare", ["--map-root-user", "--net", ...again], { stdio: "inherit" }).status !== 0) {
    console.error("The side-by-side run failed. Without `unshare`, pass --as-is to run the peers with the network.");
    process.exitCode = 1;
  }
}

type Parts = Record<string, () => Promise<void>>;

/** The tables of docs/speed.md, in its order. They are what runs when no part is named. */
const DOCUMENTED: Parts = {
  peers,
  scale: () => scale(sizes([100_000])),
  writers,
  hooks: () => hooks(sizes([10_000])[0]),
  loop: () => workingLoop(sizes([200, 10_000])),
  sync: () => sync(sizes([200, 10_000, 2, 8, 32])),
  checks,
  views: () => views(VIEW_CASES.documented),
  review,
  run,
  plugin: () => pluginStart(sizes([10_000])),
};

const PARTS: Parts = {
  ...DOCUMENTED,
  tools: () => tools(values.plan ?? []),
  commands: () => commands(sizes([200, 10_000])),
  "more-views": () => views(VIEW_CASES.more),
};

const named = positionals.includes("all") ? Object.keys(PARTS) : positionals;
const unknown = named.find((part) => !PARTS[part]);
if (unknown) throw new Error(`There is no part "${unknown}". The parts are: all, ${Object.keys(PARTS).join(", ")}.`);
if (named.length === 0) console.log(`Measured on ${cpus().length} × ${cpus()[0].model}, Node ${process.version}.`);
for (const part of named.length > 0 ? named : Object.keys(DOCUMENTED)) await PARTS[part]();
rmSync(SCRATCH, { recursive: true, force: true });
