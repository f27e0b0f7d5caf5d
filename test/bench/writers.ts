import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ourLaunch } from "./products";
import { formatNumber, flushDisk, median, printTable, scratch } from "./measure";
import { idOf, writeVault } from "./generate";
import { startServer } from "./server";

const CHANGES = 2_000;
const RUNS = 3;
/** Changes take the lock in turn, so eight bridges can't be faster than one alone. */
const CASES = [
  { bridges: 8, size: 200 },
  { bridges: 8, size: 10_000 },
  { bridges: 1, size: 200 },
];

async function writeAtOnce(root: string, bridges: number, size: number) {
  const tasks = writeVault(join(root, "plan"), size).filter(({ level }) => level === "task");
  flushDisk();
  const servers = await Promise.all(Array.from({ length: bridges }, () => startServer(ourLaunch(root))));
  await Promise.all(servers.map((server) => server.call("get_next_task", {})));

  const each = CHANGES / bridges;
  const before = performance.now();
  await Promise.all(
    servers.map(async (server, bridge) => {
      for (let at = bridge * each; at < (bridge + 1) * each; at++) {
        await server.call("log_progress", { node: idOf(tasks[at % tasks.length]), text: "Counted." });
      }
    }),
  );
  const seconds = (performance.now() - before) / 1000;
  await Promise.all(servers.map((server) => server.stop()));
  const texts = tasks.map(({ title }) => readFileSync(join(root, `plan/Depot/Nodes/${title}.md`), "utf8"));
  return { rate: CHANGES / seconds, kept: texts.join("").split("Counted.").length - 1 };
}

export async function writers() {
  const rows: string[][] = [];
  for (const { bridges, size } of CASES) {
    const rates: number[] = [];
    let kept = 0;
    for (let run = 0; run < RUNS; run++) {
      const result = await writeAtOnce(scratch(`writers-${bridges}-${size}-${run}`), bridges, size);
      rates.push(result.rate);
      kept += result.kept;
    }
    rows.push([
      `${bridges} at ${formatNumber(size)} nodes`,
      formatNumber(median(rates)),
      `${formatNumber(Math.min(...rates))} to ${formatNumber(Math.max(...rates))}`,
      `${formatNumber(kept)} of ${formatNumber(RUNS * CHANGES)}`,
    ]);
  }
  printTable("Bridges writing at once", ["Bridges", "Changes a second", "Range", "On disk"], rows);
}
