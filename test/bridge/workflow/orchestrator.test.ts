import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, expect, test } from "vitest";
import { machineFolder } from "../../../src/disk/state-folder";
import { runFolder } from "../../../src/operations/run/run-record";
import { BRIDGE, cli } from "../../support/bridge";
import { makeVault } from "../../support/vault";
import { RESEARCH, started } from "../../operations/workflow/started";
import { codeOf, isAlive, startRun } from "./runs";

const call = (tool: string, input = {}) =>
  `"${process.execPath}" "${BRIDGE}" call ${tool} '${JSON.stringify(input)}' --vault "$ARCHITECT_VAULT"`;
const SLEEPER = "sleep 600 & echo $! > pid.new; mv pid.new pid; wait";

beforeEach(({ skip }) => skip(process.platform === "win32", "Its agents are sh scripts."));

async function implementing(outline: string) {
  const workflow = await started();
  await workflow.agent.call("submit_architecture", { text: "A" });
  await workflow.agent.call("build_hierarchy", { outline, parent: "Checkout" });
  await workflow.advance("plan_written");
  return workflow;
}

test("an agent that does nothing is tried a bounded number of times, whatever its exit status", async () => {
  const { vault, phase } = await started();
  const { status, output } = await startRun(vault, "echo x >> tries; echo Not logged in", "--attempts", "2").ended;
  expect(status).toBe(1);
  expect(codeOf(vault).read("tries")).toBe("x\nx\n");
  const [, log] = /Gave up on architect after 2 attempts\. Its output is in (.*)\n {2}Not logged in/.exec(output)!;
  expect(readFileSync(log, "utf8")).toBe("Not logged in\n");
  expect(phase()).toBe("architecting");
});

test("giving up is explained also when the agent's output was deleted", async () => {
  const { vault } = await started();
  const { output } = await startRun(vault, 'rm "${ARCHITECT_PROMPT_FILE%.prompt.md}.log"', "--attempts", "1").ended;
  expect(output).toContain("Gave up on architect after 1 attempt.");
});

test("the prompt comes on stdin and as a file, and nothing in it runs", async () => {
  const { vault } = await started({ title: "$(touch pwned)", request: "`touch pwned`; '\"" });
  await startRun(vault, 'cat > stdin; cp "$ARCHITECT_PROMPT_FILE" file', "--attempts", "1").ended;
  const code = codeOf(vault);
  expect(code.read("stdin")).toContain("`touch pwned`; '\"");
  expect(code.read("file")).toBe(code.read("stdin"));
  expect(code.has("pwned")).toBe(false);
});

test("a run writes through no link that a clone has put in its folder", async () => {
  const { vault } = await started();
  const outside = makeVault({ "Theirs.md": "Precious." });
  const folder = join(vault.path, machineFolder(), runFolder(vault.properties("Payment retries").id));
  mkdirSync(folder, { recursive: true });
  symlinkSync(join(outside.path, "Theirs.md"), join(folder, "mcp.json"));
  symlinkSync(join(outside.path, "Missing.md"), join(folder, "pause-due"));
  await startRun(vault, 'cp "$ARCHITECT_MCP_CONFIG" config', "--attempts", "1").ended;
  expect(outside.snapshot()).toEqual({ "Theirs.md": "Precious." });
  expect(codeOf(vault).read("config")).toContain("mcpServers");
});

test("an agent past its time limit is ended with all it started, even if it ignores SIGTERM", async () => {
  const { vault } = await started();
  const run = startRun(vault, `trap '' TERM; ${SLEEPER}`, "--attempts", "1", "--time-limit", "0.01");
  expect((await run.ended).output).toContain("architect passed its time limit");
  await expect.poll(() => isAlive(codeOf(vault).read("pid"))).toBe(false);
});

test("a second run is refused, and Ctrl-C leaves no child behind", async () => {
  const { vault } = await started();
  const first = startRun(vault, SLEEPER);
  await expect.poll(() => codeOf(vault).has("pid")).toBe(true);
  expect(isAlive(codeOf(vault).read("pid"))).toBe(true);
  const second = await startRun(vault, "true").ended;
  expect(second).toEqual({ status: 1, output: `Process ${first.child.pid} is already running this workflow.\n` });
  first.child.kill("SIGINT");
  expect(await first.ended).toMatchObject({ status: 130, output: expect.stringContaining("Run this again to resume") });
  expect(isAlive(codeOf(vault).read("pid"))).toBe(false);
});

test("researchers run up to the limit, and one whose task is cancelled is stopped", async () => {
  const { vault, dispatch, advance } = await started();
  const code = codeOf(vault);
  await dispatch("code", "charges");
  await dispatch("web", "queues");
  const run = startRun(vault, 'echo $$ > new; mv new "$ARCHITECT_ROLE"; sleep 600', "--researchers", "1");
  await expect.poll(() => code.has("code-researcher")).toBe(true);
  await advance("research_cancelled", "code-charges");
  await expect.poll(() => code.has("web-researcher")).toBe(true);
  expect(isAlive(code.read("code-researcher"))).toBe(false);
  run.child.kill();
  expect((await run.ended).output).toMatch(/code-charges started\n.*code-charges was called off\n.*web-queues started/);
});

test("research that is marked done with no summary is sent again", async () => {
  const { vault, dispatch } = await started();
  await dispatch("code", "charges");
  const done = `plan/${RESEARCH}/code-charges/done`;
  const { output } = await startRun(vault, `test -e "${done}" || echo x >> fresh; touch "${done}"`, "--attempts", "2")
    .ended;
  expect(codeOf(vault).read("fresh")).toBe("x\nx\n");
  expect(output).toContain("workflow advance research_cancelled code-charges");
});

test("a coder that finishes one task at a time is started again, and the run ends the phase for it", async () => {
  const { vault, phase } = await implementing("- Part A\n- Part B\n- Part C");
  const complete = (node: string) => call("complete_task", { node, summary: "Built." });
  const command = ["Part A", "Part B", "Part C"].map(complete).join(" || ");
  const { status, output } = await startRun(vault, command, "--attempts", "1").ended;
  expect([status, phase()]).toEqual([0, "completing"]);
  expect(output.match(/coder started/g)).toHaveLength(3);
});

test("when all that is left waits on the person, it says so and starts nobody", async () => {
  const { vault, agent, phase } = await implementing("- Retry queue");
  await agent.call("block_task", { node: "Retry queue", reason: "Which bank?" });
  expect((await startRun(vault, "touch ran").ended).output).toMatch(/Retry queue \(.*\): blocked: Which bank\?/);
  await agent.call("update_node", { node: "Retry queue", answer: "Any." });
  vault.edit("Checkout", /status: .*|type: epic/, "type: epic\nstatus: draft");
  expect((await startRun(vault, "touch ran").ended).output).toContain("Checkout (n-checkout): a draft");
  expect([codeOf(vault).has("ran"), phase()]).toEqual([false, "implementing"]);
});

test("a plan that is finished after its run was killed still gets its pause", async () => {
  const { vault, agent, advance } = await started();
  await agent.call("submit_architecture", { text: "A" });
  const killed = startRun(vault, SLEEPER);
  await expect.poll(() => codeOf(vault).has("pid")).toBe(true);
  killed.child.kill("SIGKILL");
  await killed.ended;
  await advance("plan_written");
  expect((await startRun(vault, "touch ran").ended).output).toContain("no code is written yet");
  expect(codeOf(vault).has("ran")).toBe(false);
});

test("a person shows a workflow, ends it early, sends it back, and is refused out of turn", async () => {
  const { vault, phase } = await implementing("- Retry queue");
  expect(cli(vault, ["workflow", "show"]).stdout).toContain("phase implementing · 0 of 1 tasks done");
  expect(cli(vault, ["workflow", "approve"])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("out of turn"),
  });
  expect(cli(vault, ["workflow", "advance", "implementation_finished"]).stdout).toContain("workflow approve");
  const sentBack = cli(vault, ["workflow", "request-changes", "Use a table.", "--json"]);
  expect(JSON.parse(sentBack.stdout)).toMatchObject({ round: 2, role: "replanning-architect" });
  expect(phase()).toBe("architecting");
  expect(cli(vault, ["workflow", "run", "--agent-command", "x", "--attempts", "0"]).stderr).toContain("1 or more");
});
