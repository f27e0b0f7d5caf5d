import { backlogMd, ours, taskMaster, type Product } from "./products";
import { formatNumber, flushDisk, printColumns, printTable, Samples, scratch } from "./measure";
import { makePlan, RARE_WORD } from "./generate";
import { startServer, type Call } from "./server";

const STARTS = 7;
const START = "Start to first context";
const MEMORY = "Memory, MB";

/** The lead over the faster peer that each kind of row should have, from a number of nodes upwards. */
const GOALS = [
  { from: 10_000, start: 3, call: 30, memory: 2 },
  { from: 2_000, start: 2, call: 6, memory: 2 },
  { from: 0, start: 1, call: 2, memory: undefined },
];

interface Subject {
  product: Product;
  samples: Samples;
}

/** The products take turns, so that a slow minute on the machine slows them all alike. */
async function timeStarts(subjects: Subject[], starts: number) {
  flushDisk();
  for (let start = 0; start < starts; start++) {
    for (const { product, samples } of subjects) {
      const server = await startServer(product.launch);
      await server.call(...product.context);
      samples.add(START, performance.now() - server.startedAt);
      await server.stop();
    }
  }
}

/** Every timed read follows a write, so that no tool can answer from a cache. */
async function timeCalls({ product, samples }: Subject, size: number) {
  const open = makePlan(size).filter(({ level, done }) => level === "task" && !done);
  const rounds = size > 2_000 ? 5 : 9;
  let taken = 0;
  const task = () => open[Math.floor((++taken * open.length) / (3 * rounds + 1))];

  flushDisk();
  const server = await startServer(product.launch);
  await server.call(...product.context);
  const time = async (row: string, call?: Call) => call && samples.add(row, (await server.call(...call)).ms);
  for (let round = 0; round < rounds; round++) {
    await time("Set status", product.setStatus(task()));
    await time("Context", product.context);
    await time("Create", product.create(`Spare parcel ${round}a`, open[round].text));
    await time("Next task", product.next);
    await time("Set status", product.setStatus(task()));
    await time("Read", product.read(task()));
    await time("Create", product.create(`Spare parcel ${round}b`, open[round].text));
    await time("Search", product.search?.(RARE_WORD));
  }
  samples.add(MEMORY, server.memory());
  await server.stop();
}

/** A small plan's calls are over in a moment, so they are timed three times, each on a new plan and a new server. */
async function measure(makers: (typeof ours)[], size: number) {
  const results = makers.map(() => new Samples());
  for (let pass = 0; pass < (size > 2_000 ? 1 : 3); pass++) {
    const subjects = makers.map((make, at) => ({
      product: make(scratch(`${make.name}-${size}-${pass}`), size),
      samples: results[at],
    }));
    if (pass === 0) await timeStarts(subjects, size > 10_000 ? 3 : STARTS);
    for (const subject of subjects) await timeCalls(subject, size);
  }
  return results;
}

export async function sideBySide(sizes: number[]) {
  for (const size of sizes) {
    const results = await measure([ours, backlogMd, taskMaster], size);
    const goals = GOALS.find(({ from }) => size >= from)!;
    const rows = [...results[0].rows.keys()].map((row) => {
      const [own, ...peers] = results.map((samples) => samples.median(row));
      const ratio = Math.min(...peers.filter(Number.isFinite)) / own;
      const goal = row === MEMORY ? goals.memory : row === START ? goals.start : goals.call;
      const verdict = goal ? `${goal}×${ratio < goal ? ", missed" : ""}` : "–";
      return [row, ...[own, ...peers].map(formatNumber), `${formatNumber(ratio)}×`, verdict];
    });
    printTable(
      `${formatNumber(size)} nodes, ms`,
      ["", "Vault Architect", "Backlog.md", "Task Master", "Lead", "Goal"],
      rows,
    );
  }
}

export async function scale(sizes: number[]) {
  const columns = new Map<string, Samples>();
  for (const size of sizes) columns.set(`${formatNumber(size)} nodes`, (await measure([ours], size))[0]);
  printColumns("Vault Architect alone, ms", columns);
}
