// Plays every role through a real MCP client. The test steers it with files in its working folder:
// while `hold-<role>` exists, that role stops half-way, and leaves `held-<role>` with its process id.
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { appendFileSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { text } from "node:stream/consumers";
import { setTimeout as delay } from "node:timers/promises";

const role = process.env.ARCHITECT_ROLE;
const prompt = await text(process.stdin);
const client = new Client({ name: "scripted", version: "1" });
const server = JSON.parse(readFileSync(process.env.ARCHITECT_MCP_CONFIG, "utf8")).mcpServers.architect;
const { NODE_OPTIONS, BRIDGE_CODE_CACHE } = process.env;
const env = { NODE_OPTIONS, BRIDGE_CODE_CACHE, ...server.env, ARCHITECT_SAFETY_COPY: "off" };
await client.connect(new StdioClientTransport({ ...server, env }));
appendFileSync("roles", `${role}\n`);
writeFileSync(`prompt-${role}`, prompt);
console.log(`I am the ${role}.`);

async function call(name, input = {}) {
  const { content, isError } = await client.callTool({ name, arguments: input });
  if (isError) throw new Error(content[0].text);
  return content[0].text;
}

async function until(condition) {
  while (!condition()) await delay(20);
}

async function halfWay() {
  if (existsSync(`hold-${role}`)) writeFileSync(`held-${role}`, String(process.pid));
  await until(() => !existsSync(`hold-${role}`));
}

/** Neither researcher gets past this unless the other has been started too. */
const meet = (other) => until(() => existsSync(`prompt-${other}`));

const roles = {
  async "product-manager"() {
    await halfWay();
    await call("advance_workflow", { event: "brief_written", text: "Shoppers lose orders to passing bank faults." });
  },
  async architect() {
    if (!prompt.includes("### code-charges")) {
      await call("dispatch_research", { kind: "code", topic: "charges", questions: ["Where do we charge?"] });
      writeFileSync("reply", await call("dispatch_research", { kind: "web", topic: "queues", questions: ["Which?"] }));
    }
    while (!(await call("await_research")).startsWith("All research is done"));
    await halfWay();
    await call("add_requirement", { kind: "SAR", title: "Queue in Postgres", text: "No broker." });
    await call("submit_architecture", { text: "# Retries\n\nA table of **due charges**." });
  },
  async "code-researcher"() {
    await meet("web-researcher");
    await halfWay();
    await call("submit_research", { kind: "code", topic: "charges", summary: "In charge.ts.", detail: "Line 12." });
  },
  async "web-researcher"() {
    await meet("code-researcher");
    if (!existsSync("failed-once")) {
      writeFileSync("failed-once", "");
      throw new Error("The network is down.");
    }
    const folder = /detail\.md in (.*), and last/.exec(prompt)[1];
    writeFileSync(`${folder}/summary.md`, "Use a table.");
    writeFileSync(`${folder}/detail.md`, "Three sources.");
    writeFileSync(`${folder}/done`, "");
  },
  async planner() {
    const more = prompt.includes("A mail on each failure.") ? "\n  - Failure mail" : "";
    await call("build_hierarchy", {
      outline: `- Retries\n  - Retry queue\n  - Retry worker {depends_on: Retry queue}${more}`,
    });
    await halfWay();
    await call("advance_workflow", { event: "plan_written" });
  },
  async coder() {
    for (;;) {
      const brief = await call("start_task", { under: "Retries" });
      const node = /^Started: (.*) \(/.exec(brief)?.[1];
      if (!node) break;
      await halfWay();
      writeFileSync(`${node}.code`, brief);
      await call("complete_task", { node, summary: `${node} exists.` });
    }
    await call("advance_workflow", { event: "implementation_finished", text: "Try it with a declined card." });
    await call("advance_workflow", { event: "approved" }).catch(({ message }) =>
      writeFileSync("self-approval", message),
    );
  },
  async "replanning-architect"() {
    await halfWay();
    await call("submit_architecture", { text: "# Retries\n\nA table of due charges. A mail on each failure." });
  },
};

await roles[role]();
await client.close();
