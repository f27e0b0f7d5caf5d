import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { BRIDGE, environmentIn, formatNumber, printTable, scratch } from "./measure";

const AGENTS = 4;
const TASKS = 40;
/** An agent's average working time. A real one takes minutes, so the run's own share is far larger here. */
const CASES_SECONDS = [5, 1];

function planOf(averageSeconds: number) {
  const tasks = Array.from({ length: TASKS }, (_, at) => ({
    title: `Part ${at}`,
    seconds: averageSeconds * (0.6 + 0.2 * ((at * 3) % 5)),
    needs: at < 6 ? [] : [...new Set([at - 6, ...(at % 2 === 0 ? [at - 4 - ((at * 7) % 3)] : [])])],
  }));
  const ends: number[] = [];
  for (const { seconds, needs } of tasks) ends.push(seconds + Math.max(0, ...needs.map((at) => ends[at])));
  return { tasks, ideal: Math.max(...ends, tasks.reduce((sum, { seconds }) => sum + seconds, 0) / AGENTS) };
}

function timeRun(averageSeconds: number) {
  const root = scratch(`run-${averageSeconds}`);
  const [code, control] = [join(root, "code"), join(root, "control")];
  const write = (path: string, text: string) => (
    mkdirSync(dirname(path), { recursive: true }),
    writeFileSync(path, text)
  );
  const { tasks, ideal } = planOf(averageSeconds);
  write(join(code, ".gitignore"), "/plan/\n");
  write(
    join(code, "plan/Depot/Depot.md"),
    "---\ntype: project\narchitect: 1\nrepo: ..\nverify: git diff --check\n---\n",
  );
  for (const [at, { title, needs }] of tasks.entries()) {
    const links = needs.map((other) => `"[[Part ${other}]]"`).join(", ");
    write(
      join(code, `plan/Depot/Nodes/${title}.md`),
      `---\ntype: task\nid: n-${at}\norder: ${at}\ndepends_on: [${links}]\n---\n`,
    );
  }
  const finish = [
    'echo done > "$ARCHITECT_NODE.txt" && git add -A && git commit -qm Work',
    ["complete_task", { summary: "Built." }],
  ];
  const script = tasks.map(({ title, seconds }) => [title, [[seconds * 1_000, ...finish]]]);
  write(join(control, "script.json"), JSON.stringify(Object.fromEntries(script)));

  const env = environmentIn(root);
  const exec = (file: string, ...args: string[]) => execFileSync(file, args, { cwd: code, env, encoding: "utf8" });
  exec("git", "init", "-qb", "main");
  exec("git", "config", "user.name", "Bench");
  exec("git", "config", "user.email", "bench@example.com");
  exec("git", "add", "-A");
  exec("git", "commit", "-qm", "Start");
  exec(process.execPath, BRIDGE, "trust", "--yes");
  const agent = `"${process.execPath}" "${resolve("test/bridge/run/task-agent.mjs")}" "${control}"`;
  const before = performance.now();
  exec(process.execPath, BRIDGE, "run", "--agents", String(AGENTS), "--agent-command", agent);
  const seconds = (performance.now() - before) / 1_000;
  const merged = exec("git", "diff", "--name-only", "main", "architect/run").trim().split("\n").length;
  return [
    `${averageSeconds} s`,
    `${merged} of ${TASKS}`,
    formatNumber(ideal),
    seconds.toFixed(1),
    (seconds / ideal).toFixed(2),
  ];
}

export async function run() {
  printTable(
    "Running a plan",
    ["Working time of a task", "Merged", "Ideal (s)", "Run (s)", "Ratio"],
    CASES_SECONDS.map(timeRun),
  );
}
