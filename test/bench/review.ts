import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { launchChromium } from "../support/chromium";
import { buildStandIn } from "../support/obsidian/launch";
import { idOf, put, writeVault } from "./generate";
import { gitIn, printColumns, Samples, scratch } from "./measure";
import { ourLaunch } from "./products";
import { startServer } from "./server";
import { HOSTS, timeUntilShown } from "./views";

const [NODES, CHANGED_LINES, RUNS] = [2_000, 20_000, 3];

/** A task in review that rewrote every other line of some real code: this project's own. Returns its vault. */
async function taskInReview(fileCount: number) {
  const lines = readdirSync("src", { recursive: true, encoding: "utf8" })
    .filter((name) => name.endsWith(".ts"))
    .flatMap((name) => readFileSync(join("src", name), "utf8").split("\n"));
  const root = scratch(`review-${fileCount}`);
  const vault = join(root, "plan");
  const task = writeVault(vault, NODES).findLast(({ level, dependsOn }) => level === "task" && !dependsOn)!;
  const git = gitIn(root);
  const commit = (edit: (line: string, at: number) => string) => {
    const length = CHANGED_LINES / fileCount;
    for (let file = 0; file < fileCount; file++) {
      const text = lines.slice(file * length, (file + 1) * length).map(edit);
      put(join(root, `src/file${file}.ts`), `${text.join("\n")}\n`);
    }
    git("add", "-A");
    git("commit", "-qm", "Code");
  };
  put(join(root, ".gitignore"), "/plan/\n");
  commit((line) => line);
  const agent = await startServer(ourLaunch(root));
  await agent.call("start_workflow", { title: "Routes", request: "Routes for couriers." });
  await agent.call("dispatch_research", { kind: "code", topic: "routes", questions: ["Where?"] });
  await agent.call("start_task", { node: idOf(task) });
  commit((line, at) => (at % 2 ? `${line} // changed` : line));
  await agent.call("complete_task", { node: idOf(task), summary: "Changed.", review: true });
  await agent.stop();
  return vault;
}

/** From choosing the view, in a window that has not shown it yet, until its files are drawn. */
export async function review() {
  const browser = await launchChromium();
  buildStandIn();
  const columns = new Map<string, Samples>();
  for (const fileCount of [1, 200]) {
    const vault = await taskInReview(fileCount);
    const samples = new Samples();
    for (const host of ["serve", "plugin"] as const) {
      for (let run = 0; run < RUNS; run++) {
        const page = await browser.newPage({ viewport: { width: 1400, height: 860 } });
        const open = await HOSTS[host](vault, page);
        await page.waitForTimeout(800);
        const ms = await timeUntilShown(page, "body", ".va-diff-file .va-line-counts > span", () => open("review"));
        samples.add(host === "serve" ? "Browser" : "Plugin", ms);
        await page.close();
      }
    }
    columns.set(fileCount === 1 ? "In one file" : `In ${fileCount} files`, samples);
  }
  await browser.close();
  printColumns("Opening a diff of 20,000 changed lines, ms (goal: 500)", columns);
}
