import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { mkdirSync } from "node:fs";
import { BRIDGE, environment } from "./environment";

const USUAL_CALLS = {
  create_project: { title: "Shop" },
  build_hierarchy: { outline: "- Checkout\n  - Cart\n  - Payment" },
  add_requirement: { kind: "FR", title: "Whole cents", text: "Prices are whole cents." },
  get_project_context: {},
  start_task: {},
  complete_task: { node: "Cart", summary: "It works." },
};

/** Runs the bridge once, which saves what V8 compiled: see code-cache.cjs. A refused call only makes the cache smaller. */
export async function fillCodeCache(vault: string) {
  mkdirSync(vault);
  const client = new Client({ name: "warm-up", version: "1" });
  const args = [BRIDGE, "mcp", "--vault", vault];
  await client.connect(new StdioClientTransport({ command: process.execPath, args, cwd: vault, env: environment() }));
  for (const [name, input] of Object.entries(USUAL_CALLS)) await client.callTool({ name, arguments: input });
  await client.close();
}
