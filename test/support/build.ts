import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Tests run the built bridge and plugin, as users do. */
export default function build() {
  execFileSync(process.execPath, ["esbuild.config.mjs"], { stdio: "inherit" });
  // What the tests set up must not reach the configuration and data folders of whoever runs them.
  const config = (process.env.XDG_CONFIG_HOME = mkdtempSync(join(tmpdir(), "architect-config-")));
  process.env.XDG_DATA_HOME = join(config, "data");
  return () => rmSync(config, { recursive: true, force: true });
}
