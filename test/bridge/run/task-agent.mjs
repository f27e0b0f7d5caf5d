// An agent for one task of a run. It speaks MCP by hand, since loading a client would take most of its time.
// Its argument is a folder with script.json, which has each task's attempts by title, and each attempt's steps:
// a shell command, a tool call as [name, input], or a number of milliseconds to work for.
import { execSync, spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as delay } from "node:timers/promises";

const folder = process.argv[2];
const node = process.env.ARCHITECT_NODE;
const prompt = readFileSync(0, "utf8");
const title = /^# Your task: (.*) \(/.exec(prompt)[1];
let attempt = 0;
while (existsSync(join(folder, `${node}.${attempt}.prompt`))) attempt++;
writeFileSync(join(folder, `${node}.${attempt}.prompt`), prompt);
appendFileSync(join(folder, "pids"), `${process.pid}\n`);
const script = JSON.parse(readFileSync(join(folder, "script.json"), "utf8"));
const attempts = script[title] ?? script["*"];

const { command, args, env } = JSON.parse(readFileSync(process.env.ARCHITECT_MCP_CONFIG, "utf8")).mcpServers.architect;
// Like most clients, it passes on little of its own environment.
const { PATH, NODE_OPTIONS, BRIDGE_CODE_CACHE } = process.env;
const server = spawn(command, args, {
  env: { PATH, NODE_OPTIONS, BRIDGE_CODE_CACHE, ARCHITECT_SAFETY_COPY: "off", ...env },
  stdio: ["pipe", "pipe", "inherit"],
});
appendFileSync(join(folder, "pids"), `${server.pid}\n`);
const replies = createInterface(server.stdout)[Symbol.asyncIterator]();
const send = (message) => server.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
let id = 0;
async function request(method, params) {
  send({ id: ++id, method, params });
  return JSON.parse((await replies.next()).value).result;
}
const clientInfo = { name: "scripted", version: "1" };
const connected = request("initialize", { protocolVersion: "2025-06-18", capabilities: {}, clientInfo }).then(() =>
  send({ method: "notifications/initialized" }),
);

for (const step of attempts[Math.min(attempt, attempts.length - 1)]) {
  if (typeof step === "number") await delay(step);
  else if (typeof step === "string") execSync(step, { stdio: "inherit", env: { ...process.env, CONTROL: folder } });
  else {
    await connected;
    const { content } = await request("tools/call", { name: step[0], arguments: { node, ...step[1] } });
    appendFileSync(join(folder, `${node}.replies`), `${content[0].text}\n\n`);
  }
}
server.stdin.end();
await once(server, "exit");
