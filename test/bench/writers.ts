import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ourLaunch } from "./contenders";
import { figure, flushDisk, median, printTable, scratch } from "./figures";
import { idOf, writeVault } from "./generate";
import { startServer } from "./server";

const BRIDGES = 8;
const CHANGES = 250;
const RUNS = 5;

async function race(size: number, root: string) {
  const tasks = writeVault(join(root, "plan"), size).filter(({ level }) => level === "task");
  flushDisk();
  const servers = await Promise.all(Array.from({ length: BRIDGES }, () => startServer(ourLaunch(root))));
  await Promise.all(servers.map((server) => server.call("get_next_task", {})));

  const before = performance.now();
  await Promise.all(
    servers.map(async (server, bridge) => {
      for (let at = 0; at < CHANGES; at++) {
        await server.call("log_progress", {
          node: idOf(tasks[(bridge * CHANGES + at) % tasks.length]),
          text: "Counted.",
        });
      }
    }),
  );
  const seconds = (performance.now() - before) / 1000;
  await Promise.all(servers.map((server) => server.stop()));
  const texts = tasks.map(({ title }) => readFileSync(join(root, `plan/Depot/Nodes/${title}.md`), "utf8"));
  const kept = texts.join("").split("Counted.").length - 1;
  return { rate: (BRIDGES * CHANGES) / seconds, kept };
}

export async function writers() {
  const rows: string[][] = [];
  for (const size of [200, 10_000]) {
    const runs: Awaited<ReturnType<typeof race>>[] = [];
    for (let run = 0; run < RUNS; run++) runs.push(await race(size, scratch(`writers-${size}-${run}`)));
    const rates = runs.map(({ rate }) => rate);
    const kept = runs.reduce((sum, run) => sum + run.kept, 0);
    rows.push([
      figure(size),
      figure(median(rates)),
      `${figure(Math.min(...rates))} to ${figure(Math.max(...rates))}`,
      `${figure(kept)} of ${figure(RUNS * BRIDGES * CHANGES)}`,
    ]);
  }
  printTable(`${BRIDGES} bridges writing at once`, ["Nodes", "Changes a second", "Range", "On disk"], rows);
}
