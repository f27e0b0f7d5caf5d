import { once } from "node:events";
import { chmodSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { beforeEach, expect, onTestFinished, test } from "vitest";
import WebSocket from "ws";
import { getRuns } from "../../../src/operations/run/get-runs";
import { previewRun } from "../../../src/operations/run/preview-run";
import { startRun } from "../../../src/operations/run/start-run";
import { stopRun } from "../../../src/operations/run/stop-run";
import { advanceWorkflow } from "../../../src/operations/workflow/advance-workflow";
import { startWorkflow } from "../../../src/operations/workflow/start-workflow";
import { submitArchitecture } from "../../../src/operations/workflow/submit-architecture";
import { buildHierarchy } from "../../../src/operations/hierarchy/build-hierarchy";
import { trust } from "../../../src/repository/config/trusted-commands";
import { BRIDGE, environment } from "../../support/bridge";
import { spawnServe } from "../../support/serve";
import { after, COMPLETE, shopRun, signal, waitFor } from "./shop-run";

beforeEach(({ skip }) => skip(process.platform === "win32", "Its agents' steps are sh commands."));

test("a run refuses to start on what would waste the night, and says what to do", async () => {
  const shop = shopRun({ Cart: {} }, {}, { files: { "test.sh": "echo 2 tests fail; exit 1" } });
  const { repo, vault } = shop;
  const refusal = async (...args: Parameters<typeof shop.start>) => {
    const { status, output } = await shop.start(...args).ended();
    expect(status, output).toBe(1);
    return output;
  };
  vault.edit("Shop", "repo:", "prepare: touch ran\nverify: sh test.sh\nrepo:");
  repo.git("switch", "-c", "architect/run");
  const { obstacles } = (await shop.call(previewRun)).data;
  expect(obstacles).toEqual([
    expect.stringContaining(`architect/run is checked out in ${repo.path}`),
    expect.stringMatching(/`touch ran` and `sh test.sh`, which you have not trusted.* trust --project/),
  ]);
  expect(await refusal()).toContain(obstacles[0]);

  repo.git("switch", "main");
  expect((await shop.call(previewRun, { trunk: "mian" })).text).toContain('"mian" is not one of your local branches');
  for (const command of ["touch ran", "sh test.sh"]) trust(repo.path, command);
  expect(await refusal()).toMatch(/the checks fail on main[^]*2 tests fail/);
  expect((await shop.call(getRuns)).data).toMatchObject([{ state: "ended", end: { hasFailed: true } }]);
  await expect(shop.call(startRun)).rejects.toThrow(/Run this in a terminal: .* run --vault/);

  repo.git("switch", "architect/run");
  repo.commit("Theirs", { "test.sh": "true" });
  repo.git("switch", "main");
  repo.commit("Ours", { "test.sh": ":" });
  expect(await refusal()).toContain("main conflicts with the work in architect/run, in test.sh.");
  expect([shop.attempts("Cart"), shop.leftovers()]).toEqual([0, ["architect/run"]]);
});

test("a run shows its agents, admits no second one, stops when asked, and waits while its branch is looked at", async () => {
  const shop = shopRun(
    { Cart: {}, Tax: after("Cart") },
    {
      Cart: [
        ["echo half > half.txt; printf '\\033[31mAdding up\\n'", waitFor("never")],
        [signal("again"), waitFor("looking"), COMPLETE],
      ],
    },
  );
  const runs = async () => (await shop.call(getRuns)).data;
  const first = shop.start();
  await expect
    .poll(runs)
    .toMatchObject([
      { state: "running", agents: [{ task: { id: "n-cart" }, step: "working", output: "Adding up\n" }] },
    ]);
  shop.vault.writeAll({ "Till/Till.md": "---\ntype: project\narchitect: 1\nrepo: ..\n---\n" });
  const other = shop.start(["--project", "Till"]).child;
  let refusal = "";
  other.stderr.on("data", (chunk) => (refusal += chunk));
  await expect.poll(() => refusal).toContain(`Process ${first.child.pid} is already running tasks in this repository.`);
  shop.vault.write("Till/Till.md", "");

  await shop.call(stopRun);
  expect(await first.ended()).toMatchObject({ status: 0, output: expect.stringContaining("Stopped. Run this again") });
  expect(await runs()).toMatchObject([{ state: "ended", agents: [] }]);
  expect(first.output()).toMatch(/Left open:\n- Cart .*: ready for the next run\n- Tax .*: waits on Cart/);
  expect(shop.statuses().Cart).toBe("todo");
  expect(shop.vault.read("Cart")).toMatch(/paused: its agent was stopped.*\n\s+Commits: \w+ Cart \(n-cart\)/);

  const second = shop.start(["--max-tasks", "1"]);
  await expect.poll(() => shop.control.has("again")).toBe(true);
  shop.repo.git("switch", "architect/run");
  shop.control.write("looking", "");
  await expect.poll(second.output).toContain("Merging waits, since architect/run is checked out");
  expect(shop.repo.git("rev-parse", "HEAD")).toBe(shop.repo.git("rev-parse", "main"));
  second.change(() => shop.repo.git("switch", "-c", "mine"));
  expect((await second.ended()).output).toMatch(/Stopped after 1 task[^]*git switch main && git merge architect\/run/);
  expect([shop.inRun("half.txt"), shop.attempts("Tax")]).toEqual(["half", 0]);
});

test("a workflow's coders get worktrees, and its implementation ends once their work is merged", async () => {
  const notes = { "Shop/Prompts/coder.md": "Use tabs in {{title}}." };
  const shop = shopRun({ Elsewhere: {} }, { "*": [["ls > $ARCHITECT_NODE.txt", COMPLETE]] }, { notes });
  await shop.call(startWorkflow, { title: "Retries", request: "Retry failures." });
  await shop.call(submitArchitecture, { text: "A table of due charges." });
  await shop.call(buildHierarchy, { outline: "- Retrying\n  - Queue\n  - Worker {depends_on: Queue}" });
  await shop.call(advanceWorkflow, { event: "plan_written" });
  const command = ["workflow", "run", "--agent-command", shop.agentCommand];
  const { status, output } = await shop.start(["--agents", "2", "--agent", "codex"], { command }).ended();
  expect([status, shop.vault.properties("Retries").phase], output).toEqual([0, "completing"]);
  expect(output).toMatch(/workflow approve[^]*Merged 2 tasks[^]*git merge architect\/run/);
  const [queue, worker] = ["Queue", "Worker"].map((title) => shop.vault.properties(title).id);
  expect(shop.inRun(`${worker}.txt`)).toContain(queue);
  expect(shop.control.read(`${worker}.0.prompt`)).toMatch(/Use tabs in Retries\.[^]*A table of due charges/);
  expect(shop.vault.read("Worker")).toContain("codex: completed, for review");
  expect(shop.statuses().Elsewhere).toBe("todo");
});

test("the page of serve starts Claude Code in a run that outlives it, with no shell and few permissions", async () => {
  const verify = ["git version", "ls *.md"];
  const shop = shopRun({ Cart: {}, Tax: {} }, {}, { project: { verify } });
  const { control } = shop;
  control.write("bin/claude", `#!/bin/sh\nprintf '%s\\n' "$@" > "${control.path}/args"\n${shop.agentCommand}`);
  chmodSync(join(control.path, "bin/claude"), 0o755);
  const env = environment({ PATH: join(control.path, "bin") + delimiter + process.env.PATH });
  const { child, url } = spawnServe(shop.vault.path, [BRIDGE], env);
  onTestFinished(() => void child.kill());
  const socket = new WebSocket((await url).replace("http:", "ws:").replace("/?", "/live?"));
  await once(socket, "message");
  socket.send(JSON.stringify({ id: 1, operation: "start_run", input: { under: "Cart" } }));
  expect(JSON.parse((await once(socket, "message"))[0])).toMatchObject({ type: "result" });
  socket.on("error", () => undefined);
  child.kill();

  await expect.poll(async () => (await shop.call(getRuns)).data[0]?.end?.summary).toContain("Merged 1 task");
  expect(shop.statuses()).toEqual({ Cart: "in-review", Tax: "todo" });
  const args = control.read("args").trim().split("\n");
  expect(args.join(" ")).toContain("--permission-mode acceptEdits --strict-mcp-config");
  expect(JSON.parse(readFileSync(args.at(-1)!, "utf8")).permissions.allow).toEqual([
    "mcp__architect",
    ...["git add *", "git rm *", "git mv *", "git commit *", "git version"].map((command) => `Bash(${command})`),
  ]);
});
