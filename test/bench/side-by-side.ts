import { backlogMd, ours, taskMaster, type Contender } from "./contenders";
import { figure, flushDisk, printColumns, printTable, Samples, scratch } from "./figures";
import { makePlan, RARE_WORD } from "./generate";
import { startServer, type Call } from "./server";

const STARTS = 5;
const ROUNDS = 9;
const START = "Start to first context";
const MEMORY = "Memory, MB";

/** Every timed read follows a write, so that a kept answer earns nothing. */
export async function measure(contender: Contender, size: number, starts = STARTS) {
  const samples = new Samples();
  const open = makePlan(size).filter(({ level, done }) => level === "task" && !done);
  let taken = 0;
  const task = () => open[Math.floor((++taken * open.length) / (3 * ROUNDS + 1))];

  flushDisk();
  let server = await startServer(contender.launch);
  for (let start = 1; ; start++) {
    await server.call(...contender.context);
    samples.add(START, performance.now() - server.startedAt);
    if (start === starts) break;
    await server.stop();
    server = await startServer(contender.launch);
  }
  const time = async (row: string, call?: Call) => call && samples.add(row, (await server.call(...call)).ms);
  for (let round = 0; round < ROUNDS; round++) {
    await time("Set status", contender.setStatus(task()));
    await time("Context", contender.context);
    await time("Create", contender.create(`Spare parcel ${round}a`, open[round].text));
    await time("Next task", contender.next);
    await time("Set status", contender.setStatus(task()));
    await time("Read", contender.read(task()));
    await time("Create", contender.create(`Spare parcel ${round}b`, open[round].text));
    await time("Search", contender.search?.(RARE_WORD));
  }
  samples.add(MEMORY, server.memory());
  await server.stop();
  return samples;
}

export async function sideBySide(sizes: number[]) {
  for (const size of sizes) {
    const results: Samples[] = [];
    for (const contender of [ours, backlogMd, taskMaster]) {
      results.push(await measure(contender(scratch(`${contender.name}-${size}`), size), size));
    }
    const rows = [...results[0].rows.keys()].map((row) => {
      const [own, ...peers] = results.map((samples) => samples.median(row));
      const ratio = Math.min(...peers.filter(Number.isFinite)) / own;
      const tier = [200, 2_000].filter((bound) => size > bound).length;
      const goal = row === MEMORY ? 2 : (row === START ? [2, 4, 5] : [2, 4, 10])[tier];
      return [row, ...[own, ...peers].map(figure), `${figure(ratio)}×`, `${goal}×${ratio < goal ? ", short" : ""}`];
    });
    printTable(`${figure(size)} nodes, ms`, ["", "Vault Architect", "Backlog.md", "Task Master", "Lead", "Goal"], rows);
  }
}

export async function scale(sizes: number[]) {
  const columns = new Map<string, Samples>();
  for (const size of sizes)
    columns.set(figure(size), await measure(ours(scratch(`ours-${size}`), size), size, size > 10_000 ? 3 : STARTS));
  printColumns("By size, ms", columns);
}
