import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { test } from "node:test";
import { setTimeout as delay } from "node:timers/promises";

assert.equal(process.platform, "win32");

export const IS_WINE = "WINECONFIGDIR" in process.env;
export const BRIDGE = resolve("dist/vault-architect.cjs");

const scratch = fs.realpathSync.native(fs.mkdtempSync(join(tmpdir(), "architect test-")));
process.on("exit", () => fs.rmSync(scratch, { recursive: true, force: true, maxRetries: 10 }));
process.env.APPDATA = join(scratch, "AppData");
process.env.LOCALAPPDATA = join(scratch, "LocalAppData");
process.env.ARCHITECT_SAFETY_COPY = "off";
delete process.env.XDG_CONFIG_HOME;
delete process.env.XDG_DATA_HOME;
delete process.env.CLAUDE_PROJECT_DIR;

export const scratchFolder = () => fs.mkdtempSync(join(scratch, "R&D käse-"));

/** A folder of code, in which the built bridge runs. Wine has no git, so it is no repository. */
export class Code {
  readonly path = scratchFolder();
  readonly cleanUps: (() => unknown)[] = [];

  read(path: string) {
    return fs.readFileSync(join(this.path, path), "utf8");
  }

  write(path: string, text: string) {
    fs.mkdirSync(dirname(join(this.path, path)), { recursive: true });
    fs.writeFileSync(join(this.path, path), text);
  }

  attempt(...args: string[]) {
    return spawnSync(process.execPath, [BRIDGE, ...args], { cwd: this.path, encoding: "utf8" });
  }

  run(...args: string[]) {
    const { status, stdout, stderr } = this.attempt(...args);
    assert.equal(status, 0, stderr);
    return stdout;
  }

  call(tool: string, input = {}) {
    return this.run("call", tool, JSON.stringify(input));
  }

  /** The server that `init` put into `.mcp.json`, behind a real client. */
  async connect(env = {}) {
    const { args } = JSON.parse(this.read(".mcp.json")).mcpServers.architect;
    const transport = new StdioClientTransport({ command: process.execPath, args, cwd: this.path, env });
    const client = new Client({ name: "test", version: "1" });
    await client.connect(transport);
    this.cleanUps.push(() => client.close());
    const closed = new Promise<void>((done) => (client.onclose = done));
    return {
      async call(name: string, input = {}) {
        const { content, isError } = await client.callTool({ name, arguments: input });
        const [{ text }] = content as { text: string }[];
        assert.ok(!isError, text);
        return text;
      },
      async kill() {
        process.kill(transport.pid!);
        await closed;
      },
    };
  }
}

/** A test in a folder that `init` has given the project Shop. */
export function testInShop(name: string, body: (code: Code) => unknown) {
  test(name, { timeout: 300_000 }, async () => {
    const code = new Code();
    code.run("init", "--project", "Shop");
    try {
      await body(code);
    } finally {
      for (const cleanUp of code.cleanUps) await cleanUp();
    }
  });
}

export async function until(condition: () => unknown) {
  for (let tries = 0; !(await condition()); tries++) {
    assert.ok(tries < 600, `Never true: ${condition}`);
    await delay(100);
  }
}
