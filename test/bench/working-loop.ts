import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { put, writeVault } from "./generate";
import { flushDisk, formatNumber, gitIn, printColumns, Samples, scratch } from "./measure";
import { ourLaunch } from "./products";
import { startServer } from "./server";

const [FILES, ROUNDS, THINKING_MS] = [300, 9, 50];
const WORK = ["one commit", "an uncommitted file", "no change"];

/** Starts and completes tasks that have no checks, in a repository. */
async function timeLoop(size: number) {
  const root = scratch(`loop-${size}`);
  const git = gitIn(root);
  writeVault(join(root, "plan"), size);
  put(join(root, ".gitignore"), "/plan/\n");
  for (let file = 0; file < FILES; file++) put(join(root, `src/${file}.ts`), `export const a = ${file};\n`.repeat(30));
  git("add", "-A");
  git("commit", "-qm", "Code");
  flushDisk();

  const samples = new Samples();
  const server = await startServer(ourLaunch(root));
  await server.call("get_project_context", {});
  for (let round = 0; round < ROUNDS; round++) {
    for (const work of WORK) {
      const started = await server.call("start_task", {});
      samples.add("start_task", started.ms);
      if (work !== "no change") appendFileSync(join(root, `src/${round}.ts`), "// More.\n");
      if (work === "one commit") git("commit", "-qam", "More");
      await setTimeout(THINKING_MS);
      const input = { node: /n-\w{8}/.exec(started.text)![0], summary: "It is there.", checked: "all" };
      samples.add(`complete_task, ${work}`, (await server.call("complete_task", input)).ms);
      if (work === "an uncommitted file") git("commit", "-qam", "Later");
      await setTimeout(THINKING_MS);
    }
  }
  await server.stop();
  return samples;
}

export async function workingLoop(sizes: number[]) {
  const columns = new Map<string, Samples>();
  for (const size of sizes) columns.set(`${formatNumber(size)} nodes`, await timeLoop(size));
  printColumns("Tasks with no checks, in a repository, ms", columns);
}
