import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { environmentIn } from "./measure";

export interface Launch {
  command: string;
  args: string[];
  cwd: string;
  env?: Record<string, string>;
}

export type Call = [tool: string, input: object, meta?: object];

/** Starts an MCP server with a minimal client, so that checking a peer's long replies does not add to its time. */
export async function startServer({ command, args, cwd, env }: Launch) {
  const startedAt = performance.now();
  const child = spawn(command, args, {
    cwd,
    env: { ...environmentIn(cwd), ...env },
    stdio: ["pipe", "pipe", "ignore"],
  });
  const send = (message: object) => child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  let lastId = 0;
  let resolveRequest: (message: {
    result?: { content: { text: string }[]; isError?: boolean };
    error?: { message: string };
  }) => void;
  child.on("exit", () => resolveRequest({ error: { message: `${command} exited` } }));
  createInterface(child.stdout).on("line", (line) => {
    const message = line.startsWith("{") ? JSON.parse(line) : {};
    if (message.method === undefined && message.id === lastId) resolveRequest(message);
    else if (message.method && message.id !== undefined) send({ id: message.id, result: { roots: [] } });
  });
  const request = (method: string, params: object) =>
    new Promise<Parameters<typeof resolveRequest>[0]>((resolve) => {
      resolveRequest = resolve;
      send({ id: ++lastId, method, params });
    });

  await request("initialize", {
    protocolVersion: "2025-06-18",
    capabilities: {},
    clientInfo: { name: "bench", version: "1" },
  });
  send({ method: "notifications/initialized" });
  return {
    startedAt,
    pid: child.pid!,
    /** Throws if the call is refused, so that a quick refusal is never taken for a result. */
    async call(...[name, input, _meta]: Call) {
      const before = performance.now();
      const { result, error } = await request("tools/call", { name, arguments: input, _meta });
      const ms = performance.now() - before;
      const text = error?.message ?? result!.content[0].text;
      if (error || result!.isError) throw new Error(`${name}: ${text.slice(0, 300)}`);
      return { ms, text };
    },
    /** Resident memory in MB, where there is a /proc. */
    memory: () =>
      process.platform === "linux"
        ? Number(/VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${child.pid}/status`, "utf8"))![1]) / 1024
        : NaN,
    async stop() {
      child.kill("SIGKILL");
      await once(child, "exit");
    },
  };
}

export type Server = Awaited<ReturnType<typeof startServer>>;
