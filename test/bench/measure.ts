import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

/** Another build can be named, to compare it with this one. */
export const BRIDGE = resolve(process.env.BENCH_BRIDGE ?? "dist/vault-architect.cjs");
export const SCRATCH = join(tmpdir(), "vault-architect-bench");
// For the commands that inherit it, so that no safety copy goes into the data folder of whoever measures.
process.env.XDG_DATA_HOME = join(SCRATCH, "data");

/** None of the settings of whoever measures. A safety copy in `home` would count among its uncommitted files. */
export const environmentIn = (home: string) => ({
  PATH: process.env.PATH,
  HOME: home,
  XDG_DATA_HOME: process.env.XDG_DATA_HOME,
});

export function scratch(name: string) {
  mkdirSync(join(SCRATCH, name), { recursive: true });
  return join(SCRATCH, name);
}

/** Makes the folder a repository, and returns a function that runs git there. */
export function gitIn(cwd: string) {
  const git = (...args: string[]) => execFileSync("git", args, { cwd, encoding: "utf8" }).trim();
  git("init", "-q", "-b", "main");
  for (const [name, value] of Object.entries({
    "user.name": "Bench",
    "user.email": "bench@example.invalid",
    "gc.auto": "0",
  }))
    git("config", name, value);
  return git;
}

/** So that writing out the generated plan does not compete with what is timed. */
export function flushDisk() {
  spawnSync("sync");
}

export function median(values: number[]) {
  const sorted = [...values].sort((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

export function formatNumber(value: number) {
  if (!Number.isFinite(value)) return "–";
  return value.toLocaleString("en", { maximumFractionDigits: value < 1 ? 2 : value < 20 ? 1 : 0 });
}

/** Timings by row, in the order that the rows were first seen. */
export class Samples {
  readonly rows = new Map<string, number[]>();

  add(row: string, value: number) {
    this.rows.set(row, [...(this.rows.get(row) ?? []), value]);
  }

  async time<T>(row: string, work: () => T | Promise<T>) {
    const before = performance.now();
    const result = await work();
    this.add(row, performance.now() - before);
    return result;
  }

  median(row: string) {
    return median(this.rows.get(row) ?? [NaN]);
  }
}

export function printTable(title: string, head: string[], rows: string[][]) {
  const lines = [head, head.map((_, at) => (at === 0 ? "---" : "--:")), ...rows].map(
    (cells) => `| ${cells.join(" | ")} |`,
  );
  console.log(`\n### ${title}\n\n${lines.join("\n")}`);
}

/** One column of medians for each case. */
export function printColumns(title: string, columns: Map<string, Samples>) {
  const rows = new Set([...columns.values()].flatMap((samples) => [...samples.rows.keys()]));
  printTable(
    title,
    ["", ...columns.keys()],
    [...rows].map((row) => [row, ...[...columns.values()].map((samples) => formatNumber(samples.median(row)))]),
  );
}
