// Claude Code installs its plugin without building it, so the bridge in git must be what the sources build.
import { readFileSync } from "node:fs";

const COMMITTED = "claude-plugin/bridge/vault-architect.cjs";

if (!readFileSync("dist/vault-architect.cjs").equals(readFileSync(COMMITTED))) {
  console.error(`${COMMITTED} is stale. Run \`npm ci && npm run version\`, and commit it.`);
  process.exitCode = 1;
}
