import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { cli } from "../../support/bridge";
import { openInBrowser } from "../../support/view-hosts";
import { makeVault, shop } from "../../support/vault";
import { codeOf, isAlive, SCRIPTED_AGENT, startRun } from "./runs";

const FOLDER = "Shop/Workflows/Payment retries";

test.each([
  ["in one go", false],
  // On Windows an agent outlives a run that is killed.
  ...(process.platform === "win32" ? [] : [["with the orchestrator killed in each phase", true]]),
])("a request goes through two rounds to approval, %s", { timeout: 240_000 }, async (_name, isKilled) => {
  const vault = makeVault(shop());
  const code = codeOf(vault);
  const file = (name: string) => vault.read(`${FOLDER}/${name}`);
  const phase = () => vault.properties("Payment retries").phase;

  /** Runs until the person is needed. Each of `checks` is made while its role is half-way through. */
  async function run(checks: Record<string, () => unknown>, ...options: string[]) {
    for (const role of Object.keys(checks)) code.write(`hold-${role}`, "");
    let running = startRun(vault, SCRIPTED_AGENT, ...options);
    for (const [role, check] of Object.entries(checks)) {
      await expect.poll(() => code.has(`held-${role}`) && code.read(`held-${role}`), { timeout: 60_000 }).toBeTruthy();
      await check();
      if (isKilled) {
        running.child.kill("SIGKILL");
        await running.ended;
        await expect.poll(() => isAlive(code.read(`held-${role}`))).toBe(false);
      }
      for (const name of [`hold-${role}`, `held-${role}`]) rmSync(join(code.path, name));
      if (isKilled) running = startRun(vault, SCRIPTED_AGENT, ...options);
    }
    const { status, output } = await running.ended;
    expect(status, output).toBe(0);
    return output;
  }

  expect(cli(vault, ["workflow", "start", "Payment retries", "Retry failures.", "--product-management"]).status).toBe(
    0,
  );
  const paused = await run({
    "product-manager"() {
      expect(phase()).toBe("product_management");
      expect(file("01_product_management/prompt.md")).toContain("Retry failures.");
    },
    async "code-researcher"() {
      // The web researcher fails, is started again and finishes, all while this one is still at work.
      await expect.poll(() => vault.has(`${FOLDER}/03_research/web-queues/done`), { timeout: 60_000 }).toBe(true);
      expect(code.read("prompt-web-researcher")).toContain("The last attempt exited with status 1");
      expect(code.read("reply")).toContain("start none yourself");
      expect(file("02_architecting/architect_prompt.md")).toContain("Shoppers lose orders");
      expect(file("03_research/code-charges/request.md")).toContain("Where do we charge?");
      expect([phase(), vault.has(`${FOLDER}/03_research/code-charges/done`)]).toEqual(["architecting", false]);
    },
    architect() {
      expect(file("03_research/code-charges/summary.md")).toBe("In charge.ts.\n");
      expect(vault.has(`${FOLDER}/02_architecting/architecture.md`)).toBe(false);
    },
    planner() {
      expect(vault.properties("Payment retries")).toMatchObject({ phase: "planning", node: "[[Retries]]" });
      expect(file("04_planning/prompt.md")).toMatch(/due charges[^]*In charge\.ts[^]*Use a table[^]*Queue in Postgres/);
      expect(cli(vault, ["next"]).stdout).toContain("Next: none");
    },
  });
  expect(paused).toContain("no code is written yet");
  expect([phase(), code.has("prompt-coder")]).toEqual(["implementing", false]);
  const runs = /output goes to (.*)/.exec(paused)![1];
  const logs = readdirSync(runs).filter((name) => name.endsWith("web-queues.log"));
  expect(logs.sort().map((name) => readFileSync(join(runs, name), "utf8").includes("network is down"))).toEqual([
    true,
    false,
  ]);

  const built = await run({ coder: () => expect(vault.properties("Retry queue").status).toBe("in-progress") });
  expect(built).toContain("phase completing · 2 of 2 tasks done");
  expect(code.read("Retry worker.code")).toMatch(/Queue in Postgres[^]*due charges[^]*In charge\.ts[^]*Use a table/);
  expect(vault.read("Retry queue").includes("claude: resumed")).toBe(isKilled);
  expect(code.read("self-approval")).toContain("only the person approves");
  const [rolesSoFar, finishedWork] = [code.read("roles"), vault.read("Retry worker")];
  expect(await run({})).toContain("workflow approve");
  expect(code.read("roles")).toBe(rolesSoFar);

  const { page, view } = await openInBrowser(vault, "workflow");
  await view.getByRole("button", { name: "Request changes" }).click();
  await page.getByLabel("What should change?").fill("Tell the shopper, too.");
  await page.getByRole("button", { name: "Send back" }).click();
  await view.getByText("It is the architect's turn").waitFor();
  expect(file("02_architecting/changes_prompt.md")).toMatch(
    /Tell the shopper[^]*due charges[^]*Retry worker \(.*\) done/,
  );

  await run(
    {
      "replanning-architect": () => expect(phase()).toBe("architecting"),
      planner: () => expect(file("04_planning/prompt.md")).toMatch(/A mail on each failure[^]*Tell the shopper/),
      coder: () => expect(vault.properties("Failure mail").status).toBe("in-progress"),
    },
    "--no-pause",
  );
  expect(vault.read("Retry worker")).toBe(finishedWork);
  expect(code.read("Failure mail.code")).toContain("A mail on each failure.");
  expect(file("02_architecting/architecture-1.md")).toBe("# Retries\n\nA table of **due charges**.\n");

  await view.getByRole("button", { name: "Approve" }).click();
  await expect.poll(phase).toBe("done");
  expect(await run({})).toContain("It is approved.");
  expect(cli(vault, ["validate"]).stdout).toContain("4 nodes, no problems");
  expect(file("Payment retries.md").match(/\b(?:\w+_(?:written|finished|requested)|approved)\b/g)).toEqual([
    "brief_written",
    ...["architecture_written", "plan_written", "implementation_finished", "changes_requested"],
    ...["architecture_written", "plan_written", "implementation_finished", "approved"],
  ]);
});
