import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { dirname } from "node:path";
import { onTestFinished } from "vitest";
import { BRIDGE, environment } from "./environment";
import { spawnServe } from "./serve";
import type { TestVault } from "./vault";

export { BRIDGE, environment };

interface Place {
  /** By default the folder above the vault. */
  cwd?: string;
  env?: Record<string, string>;
  /** A command that runs the bridge, from `containers.ts`. */
  via?: string[];
}

const vaultArguments = (vault?: TestVault) => (vault ? ["--vault", vault.path] : []);

/** The built bridge in a process of its own, behind a real MCP client. It is closed when the test ends. */
export async function connect(
  vault: TestVault | undefined,
  { args = [], cwd, env, via = [] }: Place & { args?: string[] } = {},
) {
  const [command, ...start] = [...via, process.execPath, BRIDGE];
  const transport = new StdioClientTransport({
    command,
    args: [...start, "mcp", ...vaultArguments(vault), ...args],
    cwd: cwd ?? dirname(vault!.path),
    env: environment(env),
  });
  const client = new Client({ name: "test", version: "1" });
  await client.connect(transport);
  onTestFinished(() => client.close());
  const closed = new Promise<void>((resolve) => (client.onclose = resolve));

  const attempt = async (name: string, input = {}) => {
    const { content, isError } = await client.callTool({ name, arguments: input });
    return { text: (content as { text: string }[])[0].text, isError: isError === true };
  };
  const expecting =
    (refusal: boolean) =>
    async (name: string, input = {}) => {
      const { text, isError } = await attempt(name, input);
      if (isError !== refusal) throw new Error(`${name} was ${isError ? "refused" : "not refused"}: ${text}`);
      return text;
    };
  return {
    client,
    pid: transport.pid!,
    attempt,
    /** The reply's text. Throws if the call is refused. */
    call: expecting(false),
    /** The refusal's text. Throws if the call succeeds. */
    refusal: expecting(true),
    async kill() {
      process.kill(transport.pid!, "SIGKILL");
      await closed;
    },
  };
}

export type Agent = Awaited<ReturnType<typeof connect>>;

/** Runs one command of the built CLI. */
export function cli(
  vault: TestVault | undefined,
  args: string[],
  { cwd, env, input, via = [] }: Place & { input?: string } = {},
) {
  const [command, ...start] = [...via, process.execPath, BRIDGE];
  return spawnSync(command, [...start, ...args, ...vaultArguments(vault)], {
    cwd: cwd ?? dirname(vault!.path),
    env: environment(env),
    input,
    encoding: "utf8",
    maxBuffer: 200_000_000,
  });
}

/** The title on a reply's `Next:` line; undefined for `Next: none`. */
export function nextIn(reply: string) {
  return /^Next: (.*) \([^()]+\)$/m.exec(reply)?.[1];
}

/** `serve`, until the test ends. */
export async function startServe(vault: TestVault, env = {}, port?: string) {
  const { child, url } = spawnServe(vault.path, [BRIDGE], environment(env), port);
  child.stderr.pipe(process.stderr);
  onTestFinished(() => void child.kill());
  const exited = once(child, "exit");
  return { child, url: await url, stop: () => (child.kill(), exited) };
}
