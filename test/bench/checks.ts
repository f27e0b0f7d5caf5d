import { spawnSync } from "node:child_process";
import { appendFileSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { idOf, put, writeVault } from "./generate";
import { BRIDGE, flushDisk, formatNumber, gitIn, printTable, Samples, scratch } from "./measure";
import { ourLaunch } from "./products";
import { startServer } from "./server";

const [NODES, RULES, FILES, CHANGED, RUNS] = [2_000, 500, 20_000, 1_000, 3];

const GOALS: Record<string, number> = {
  [`check_work on ${formatNumber(CHANGED)} changed files, first call`]: 1_000,
  "The same, later calls": 1_000,
  "check on the same changes, in a new process": 1_000,
  [`check --all on ${formatNumber(FILES)} files`]: 5_000,
};
const [FIRST, LATER, UNCOMMITTED, ALL] = Object.keys(GOALS);

const pathOf = (file: number) => `src/part${file % 50}/module${file % 400}/file${file}.ts`;

function patternOf(rule: number) {
  const name = `legacy${rule.toString(36)}Api`;
  const kinds = [`from "${name}"`, String.raw`\b${name}\(`, String.raw`(?i)${name}\s*=.*secret`, `^import .*${name}`];
  return kinds[rule % kinds.length];
}

/** Half of the rules bind every file, and half one folder. */
function writeRules(vault: string) {
  for (let rule = 0; rule < RULES; rule++) {
    const files = rule % 2 === 0 ? "" : `files: src/part${rule % 50}/**\n`;
    const text = `---\ntype: requirement\n${files}forbid: '${patternOf(rule)}'\n---\nIt is being replaced.\n`;
    put(join(vault, `Depot/Requirements/Rule ${rule}.md`), text);
  }
}

/** Times patterns on real code: this project's own source, many times over. */
export async function checks() {
  const sources = readdirSync("src", { recursive: true, encoding: "utf8" })
    .filter((name) => name.endsWith(".ts"))
    .map((name) => readFileSync(join("src", name), "utf8"));
  const root = scratch("checks");
  const task = writeVault(join(root, "plan"), NODES).findLast(
    ({ level, dependsOn }) => level === "task" && !dependsOn,
  )!;
  writeRules(join(root, "plan"));
  put(join(root, ".gitignore"), "/plan/\n");
  for (let file = 0; file < FILES; file++)
    put(join(root, pathOf(file)), `// ${file}\n${sources[file % sources.length]}`);
  const git = gitIn(root);
  git("add", "-A");
  git("commit", "-qm", "Code");

  const samples = new Samples();
  const expectViolation = (text: string) => {
    if (!text.includes("Rule 0")) throw new Error(`The violation was not found: ${text}`);
  };
  const check = (row: string, ...args: string[]) =>
    samples.time(row, () =>
      expectViolation(spawnSync(process.execPath, [BRIDGE, "check", ...args], { cwd: root, encoding: "utf8" }).stdout),
    );
  const server = await startServer(ourLaunch(root));
  await server.call("start_task", { node: idOf(task) });
  for (let file = 0; file < CHANGED; file++)
    appendFileSync(join(root, pathOf(file * 7)), sources[(file * 13 + 1) % sources.length]);
  appendFileSync(join(root, pathOf(0)), `export * ${patternOf(0)};\n`);
  flushDisk();
  for (let run = 0; run <= RUNS; run++) {
    const { ms, text } = await server.call("check_work", {});
    expectViolation(text);
    samples.add(run === 0 ? FIRST : LATER, ms);
  }
  await server.stop();
  for (let run = 0; run < RUNS; run++) {
    await check(UNCOMMITTED);
    await check(ALL, "--all");
  }
  const rows = Object.entries(GOALS).map(([row, goal]) => [row, formatNumber(samples.median(row)), formatNumber(goal)]);
  printTable(`Checks, with ${RULES} patterns, ms`, ["", "Time", "Goal"], rows);
}
