// `npm run soak [-- MINUTES]`: an agent works a plan under an open view. Fails if memory or the journal keeps growing.
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { machineFolder } from "../../src/disk/state-folder";
import { JOURNAL_ENTRIES } from "../../src/store/journal";
import { MAX_SEGMENT_ENTRIES } from "../../src/store/journal-segment";
import { launchChromium } from "../support/chromium";
import { spawnServe } from "../support/serve";

const SAMPLES = 60;
const PAUSE_MS = 250;
const MAX_GROWTH_MB = 2;
const minutes = Number(process.argv[2] ?? 60);

const folder = fs.mkdtempSync(join(tmpdir(), "architect-soak-"));
const vault = join(folder, "plan");
// A copy, so that building meanwhile changes nothing.
fs.copyFileSync("dist/vault-architect.cjs", join(folder, "bridge.cjs"));
fs.writeFileSync(
  join(folder, "probe.cjs"),
  `process.on("SIGUSR2", () => { gc(); console.error("memory " + JSON.stringify(process.memoryUsage())); });`,
);
const program = ["--expose-gc", "-r", "./probe.cjs", "bridge.cjs"];

const transport = new StdioClientTransport({
  command: process.execPath,
  args: [...program, "mcp", "--vault", vault],
  cwd: folder,
  env: { XDG_DATA_HOME: join(folder, "data") },
  stderr: "pipe",
});
const client = new Client({ name: "soak", version: "1" });
await client.connect(transport);
let calls = 0;
async function call(name: string, input: Record<string, unknown> = {}) {
  const { isError, content } = await client.callTool({ name, arguments: input });
  if (isError) throw new Error(`${name} was refused: ${JSON.stringify(content)}`);
  calls++;
  await sleep(PAUSE_MS);
}

await call("create_project", { title: "Shop" });
const areas = Array.from({ length: 500 }, (_, at) => (at % 50 === 0 ? `- Area ${at / 50}` : `  - Part ${at}`));
await call("build_hierarchy", { outline: ["- Marker 0", ...areas].join("\n") });

/** The plan keeps its size, and no title is used twice. */
async function work(round: number) {
  const node = `Task ${round}`;
  await call("build_hierarchy", { parent: `Area ${round % 10}`, outline: `- Feature ${round}\n  - ${node}` });
  await call("start_task", { node });
  await call("log_progress", { node, text: "Half way." });
  fs.appendFileSync(join(vault, `Shop/Nodes/Feature ${round}.md`), "Typed by hand.\n");
  await call("complete_task", { node, summary: "It works." });
  await call("get_project_context");
  await call("update_node", { node: `Marker ${round}`, title: `Marker ${round + 1}` });
  if (round >= 5) await call("delete_node", { node: `Feature ${round - 5}`, subtree: true });
}

/** Asks a process for its memory just after a full collection. */
function probe(pid: number, errors: NodeJS.ReadableStream) {
  const lines = createInterface(errors)[Symbol.asyncIterator]();
  return async (): Promise<NodeJS.MemoryUsage> => {
    process.kill(pid, "SIGUSR2");
    const { value } = await lines.next();
    if (!value?.startsWith("memory ")) throw new Error(`Process ${pid} said: ${value}`);
    return JSON.parse(value.slice("memory ".length));
  };
}

const { child: server, url } = spawnServe(vault, program);
process.on("exit", () => {
  server.kill();
  fs.rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
});
const browser = await launchChromium();
try {
  const page = await browser.newPage();
  const faults: string[] = [];
  page.on("pageerror", (error) => faults.push(`The page threw: ${error.message}`));
  await page.goto(`${await url}#wbs`);
  const devtools = await page.context().newCDPSession(page);
  const probes = [probe(transport.pid!, transport.stderr as NodeJS.ReadableStream), probe(server.pid!, server.stderr)];
  const journal = join(vault, machineFolder(), "journal");
  const megabytes = (bytes: number) => Number((bytes / 1e6).toFixed(1));

  const samples: Record<string, number>[] = [];
  const began = Date.now();
  for (let round = 0; samples.length < SAMPLES;) {
    do await work(round++);
    while (Date.now() - began < (minutes * 60_000 * (samples.length + 1)) / SAMPLES);
    await page.getByRole("treeitem", { name: `Marker ${round}` }).waitFor({ state: "attached" });
    await devtools.send("HeapProfiler.collectGarbage");
    const [bridge, serve] = await Promise.all(probes.map((ask) => ask()));
    const segments = fs.readdirSync(journal).map((name) => fs.readFileSync(join(journal, name), "utf8"));
    const entries = segments.join("").split("\n").slice(0, -1);
    samples.push({
      minute: Math.round((Date.now() - began) / 60_000),
      calls,
      bridgeHeap: megabytes(bridge.heapUsed),
      bridgeResident: megabytes(bridge.rss),
      serveHeap: megabytes(serve.heapUsed),
      serveResident: megabytes(serve.rss),
      pageHeap: megabytes((await devtools.send("Runtime.getHeapUsage")).usedSize),
      journalEntries: entries.length,
      journalSize: megabytes(segments.join("").length),
    });
    console.log(JSON.stringify(samples.at(-1)));
    if (entries.length >= JOURNAL_ENTRIES + MAX_SEGMENT_ENTRIES)
      faults.push(`The journal has ${entries.length} entries.`);
  }

  // The first quarter is warm-up: code is compiled and the journal fills.
  for (const heap of ["bridgeHeap", "serveHeap", "pageHeap"]) {
    const leastFrom = (at: number) => Math.min(...samples.slice(at, at + 5).map((sample) => sample[heap]));
    const [early, late] = [leastFrom(SAMPLES / 4), leastFrom(SAMPLES - 5)];
    console.log(`${heap}: ${early} MB after warm-up, ${late} MB at the end`);
    if (late - early > MAX_GROWTH_MB) faults.push(`${heap} grew by more than ${MAX_GROWTH_MB} MB.`);
  }
  console.log(faults.join("\n") || `Passed: ${calls} calls, memory flat, journal bounded.`);
  if (faults.length > 0) process.exitCode = 1;
} finally {
  server.kill();
  await Promise.all([browser.close(), client.close()]);
}
