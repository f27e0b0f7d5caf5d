import { execFileSync } from "node:child_process";
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fillCodeCache } from "./fill-code-cache";

/** Tests run the built bridge and plugin, as users do. */
export default async function build() {
  // esbuild is a Go program, and spends a third of its time collecting garbage by default.
  process.env.GOGC = "800";
  execFileSync(process.execPath, ["esbuild.config.mjs"], { stdio: "inherit" });
  // All temporary files go into one folder, so that none stays behind, even of a process that a test has killed.
  const folder = realpathSync.native(mkdtempSync(join(tmpdir(), "architect-tests-")));
  process.env.TMPDIR = process.env.TEMP = folder;
  // What the tests set up must not reach the configuration and data folders of whoever runs them.
  process.env.XDG_CONFIG_HOME = join(folder, "config");
  process.env.XDG_DATA_HOME = join(folder, "data");
  process.env.ARCHITECT_SAFETY_COPY = "off";
  process.env.BRIDGE_CODE_CACHE = join(folder, "bridge-code-cache");
  await fillCodeCache(join(folder, "warm-up"));
  return () => rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
}
