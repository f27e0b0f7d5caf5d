import { spawnSync } from "node:child_process";
import { rmSync } from "node:fs";
import { cpus } from "node:os";
import { parseArgs } from "node:util";
import { commands } from "./commands";
import { installPeers } from "./contenders";
import { SCRATCH } from "./figures";
import { pluginStart } from "./plugin-start";
import { scale, sideBySide } from "./side-by-side";
import { tools } from "./tools";
import { views } from "./views";
import { writers } from "./writers";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { sizes: { type: "string" }, plan: { type: "string", multiple: true }, "as-is": { type: "boolean" } },
});
const sizes = (usual: number[]) => values.sizes?.split(",").map(Number) ?? usual;

/** Task Master reports errors home even when told not to, so the peers run with no network. */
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

const PARTS: Record<string, () => Promise<void>> = {
  peers,
  scale: () => scale(sizes([200, 2_000, 10_000, 100_000])),
  tools: () => tools(values.plan ?? []),
  commands: () => commands(sizes([200, 10_000])),
  writers,
  views,
  plugin: () => pluginStart(sizes([200, 10_000])),
};

const unknown = positionals.find((part) => !PARTS[part]);
if (unknown) throw new Error(`There is no part "${unknown}". The parts are: ${Object.keys(PARTS).join(", ")}.`);
if (positionals.length === 0) console.log(`${cpus().length} × ${cpus()[0].model}, Node ${process.version}`);
for (const part of positionals.length > 0 ? positionals : Object.keys(PARTS)) await PARTS[part]();
rmSync(SCRATCH, { recursive: true, force: true });
