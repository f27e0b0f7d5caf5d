import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ourLaunch } from "./contenders";
import { figure, flushDisk, printTable, scratch } from "./figures";
import { idOf, writeVault } from "./generate";
import { startServer } from "./server";

const BRIDGES = 8;
const CHANGES = 250;

export async function writers() {
  const rows: string[][] = [];
  for (const size of [200, 10_000]) {
    const root = scratch(`writers-${size}`);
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
    rows.push([figure(size), figure((BRIDGES * CHANGES) / seconds), `${figure(kept)} of ${figure(BRIDGES * CHANGES)}`]);
  }
  printTable(`${BRIDGES} bridges writing at once`, ["Nodes", "Changes a second", "On disk"], rows);
}
