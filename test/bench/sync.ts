import { execFileSync } from "node:child_process";
import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { writeVault } from "./generate";
import {
  environmentIn,
  BRIDGE,
  flushDisk,
  formatNumber,
  median,
  printColumns,
  printTable,
  Samples,
  scratch,
} from "./measure";
import { startServer } from "./server";

const RUNS = 5;
const CLAIM_SECONDS = 10;

/** Clones of one plan, each with a home of its own, and a bare remote on the same disk. */
function makeTeam(name: string, clones: number, size: number, ...options: string[]) {
  const remote = scratch(`${name}/remote.git`);
  execFileSync("git", ["init", "-q", "--bare", remote]);
  const roots = Array.from({ length: clones }, (_, at) => scratch(`${name}/${at}`));
  const tasks = writeVault(join(roots[0], "plan"), size).filter(({ level }) => level === "task");
  const team = roots.map((cwd) => {
    const env = environmentIn(cwd);
    const sync = (...args: string[]) =>
      execFileSync(process.execPath, [BRIDGE, "sync", ...args], { cwd, env, encoding: "utf8" });
    sync("--remote", remote, "--yes", ...options);
    return { cwd, sync, serve: () => startServer({ command: process.execPath, args: [BRIDGE, "mcp"], cwd }) };
  });
  flushDisk();
  return { team, tasks };
}

function expectIn(text: string, part: string) {
  if (!text.includes(part)) throw new Error(`Expected "${part}" in: ${text.slice(0, 300)}`);
}

async function oneChange(size: number) {
  const samples = new Samples();
  const { team, tasks } = makeTeam(`sync-${size}`, 2, size);
  const [ann, bob] = team;
  const edit = ({ cwd }: typeof ann, at: number) =>
    appendFileSync(join(cwd, `plan/Depot/Nodes/${tasks[at].title}.md`), "\nA line.\n");
  for (let run = 0; run < RUNS; run++) {
    edit(ann, 3 * run);
    expectIn(await samples.time("`sync` sends one change", () => ann.sync()), "sent 1 file");
    expectIn(await samples.time("`sync` receives one", () => bob.sync()), "received 1 file");
    edit(ann, 3 * run + 1);
    edit(bob, 3 * run + 2);
    bob.sync();
    expectIn(await samples.time("`sync` merges one each way", () => ann.sync()), "sent 1 file");
    bob.sync();
  }

  ann.sync("--auto");
  const server = await ann.serve();
  await server.call("get_next_task", {});
  for (let run = 0; run < RUNS; run++) {
    samples.add("With `--auto`: `get_next_task`", (await server.call("get_next_task", {})).ms);
    const started = await server.call("start_task", {});
    samples.add("With `--auto`: `start_task`", started.ms);
    const node = /\((n-\w+)\)/.exec(started.text)![1];
    samples.add("With `--auto`: `log_progress`", (await server.call("log_progress", { node, text: "Half." })).ms);
    await server.call("pause_task", { node });
  }
  await server.stop();
  return samples;
}

/** Every clone claims as fast as it can. Each claim has a new agent's name, so that it takes another task. */
async function claimRace(clones: number) {
  const { team } = makeTeam(`claims-${clones}`, clones, 1_000, "--auto");
  const servers = await Promise.all(team.map(({ serve }) => serve()));
  await Promise.all(servers.map((server) => server.call("get_next_task", {})));
  const [tasks, times]: [string[], number[]] = [[], []];
  let refused = 0;
  const start = performance.now();
  await Promise.all(
    servers.map(async (server, clone) => {
      for (let round = 0; performance.now() - start < CLAIM_SECONDS * 1000; round++) {
        const reply = await server.call("start_task", { agent: `agent-${clone}-${round}` }).catch((error: Error) => {
          expectIn(error.message, "too busy");
          refused++;
        });
        if (!reply) continue;
        if (reply.text.includes("provisional")) throw new Error(reply.text.slice(0, 500));
        tasks.push(/^Started: .*/.exec(reply.text)![0]);
        times.push(reply.ms);
      }
    }),
  );
  const seconds = (performance.now() - start) / 1000;
  await Promise.all(servers.map((server) => server.stop()));
  const figures = [
    tasks.length / seconds,
    median(times),
    Math.max(...times),
    refused,
    tasks.length - new Set(tasks).size,
  ];
  return [String(clones), ...figures.map(formatNumber)];
}

/** `sizes` are plans' sizes from 100 on, and numbers of clones below that. */
export async function sync(sizes: number[]) {
  const columns = new Map<string, Samples>();
  for (const size of sizes.filter((each) => each >= 100))
    columns.set(`${formatNumber(size)} nodes`, await oneChange(size));
  if (columns.size > 0) printColumns("Syncing with a local remote, in ms", columns);
  const rows: string[][] = [];
  for (const clones of sizes.filter((each) => each < 100)) rows.push(await claimRace(clones));
  const head = ["Clones", "Claims a second", "Median ms", "Slowest ms", "Refused as busy", "Started twice"];
  if (rows.length > 0) printTable("Clones claiming through one local remote", head, rows);
}
