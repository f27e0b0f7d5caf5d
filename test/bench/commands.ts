import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { ourLaunch } from "./products";
import { BRIDGE, environmentIn, flushDisk, formatNumber, printColumns, Samples, scratch } from "./measure";
import { idOf, writeVault } from "./generate";
import { startServer } from "./server";
import { folderOf, writeRepository, writeSources } from "./sources";
import { writeSpecSources } from "./spec-sources";

const RUNS = 3;
/** An import leaves a process that makes the safety copy. The next import must not share the cores with it. */
const COPY_MS_PER_NOTE = 0.4;

/** Times CLI commands, each in a new process, as from a shell. */
export async function commands(sizes: number[]) {
  const columns = new Map<string, Samples>();
  for (const size of sizes) {
    const samples = new Samples();
    const root = scratch(`commands-${size}`);
    const items = writeVault(join(root, "plan"), size);
    for (const feature of items.filter(({ level }) => level === "feature")) {
      const path = join(root, `plan/Depot/Nodes/${feature.title}.md`);
      writeFileSync(path, readFileSync(path, "utf8").replace("\n---\n", `\nfiles: ${folderOf(feature)}\n---\n`));
    }
    writeRepository(root, items);
    const time = (row: string, args: string[], cwd = root) =>
      samples.time(row, () => {
        const env = environmentIn(root);
        const { status, stderr } = spawnSync(process.execPath, [BRIDGE, ...args], { cwd, env, maxBuffer: Infinity });
        // `reconcile` exits with 1 for its findings, and a refusal is on standard error.
        if (status !== 0 && stderr.length > 0) throw new Error(`${row}: ${stderr}`);
      });

    for (let run = 0; run < RUNS; run++) {
      for (const command of ["--help", "context", "digest", "next", "validate", "reconcile"])
        await time(command, [command]);
      await time("call log_progress", [
        "call",
        "log_progress",
        JSON.stringify({ node: idOf(items.at(-1)!), text: "Noted." }),
      ]);
      await time("session-start (the hook)", ["session-start"]);
      await time("session-start, with no plan", ["session-start"], scratch("no-plan"));
      await time("workflow start", ["workflow", "start", `Routes ${run}`, "Routes for couriers."]);
      await time("workflow show", ["workflow", "show", "--workflow", `Routes ${run}`]);
      await time("init", ["init"], scratch(`init-${size}-${run}`));
      for (const format of ["markdown", "csv", "json", "mermaid"])
        await time(`export, ${format}`, ["export", "--format", format]);
    }
    const server = await startServer(ourLaunch(root));
    for (let run = 0; run <= RUNS; run++)
      samples.add("reconcile_project, through MCP", (await server.call("reconcile_project", {})).ms);
    await server.stop();

    const folder = scratch(`sources-${size}`);
    for (const [format, path] of Object.entries({
      ...writeSources(folder, items),
      ...writeSpecSources(folder, items),
    })) {
      const vault = join(scratch(`imports-${size}-${format}`), "plan");
      await setTimeout(size * COPY_MS_PER_NOTE);
      flushDisk();
      await time(`import, ${format}`, ["import", path, "--vault", vault]);
    }
    columns.set(formatNumber(size), samples);
  }
  printColumns("Commands, ms", columns);
}
