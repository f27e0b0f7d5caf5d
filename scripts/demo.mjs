import { execFileSync } from "node:child_process";
import { cpSync, existsSync } from "node:fs";
import { createRequire } from "node:module";
import { resolve } from "node:path";

const [bridge, vault] = [resolve("dist/vault-architect.cjs"), resolve(".demo")];

// Changes made in the demo are kept from one start to the next.
if (!existsSync(vault)) cpSync("example-vault", vault, { recursive: true });
execFileSync(process.execPath, [bridge, "init", vault, "--vault", vault, "--no-mcp"]);

console.log(`A copy of the example plan. Delete ${vault} to start afresh.

In Obsidian, choose "Open folder as vault" and trust the plugin:
${vault}

To let an agent work on it, put this in .mcp.json:
{ "mcpServers": { "architect": {
  "command": "node",
  "args": [${JSON.stringify(bridge)}, "mcp",
    "--vault", ${JSON.stringify(vault)}]
} } }
`);

process.env.ARCHITECT_SAFETY_COPY = "off";
// In this process, so that stopping it stops the server.
process.argv.splice(1, 1, bridge, "serve", "--vault", vault);
createRequire(import.meta.url)(bridge);
