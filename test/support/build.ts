import { execFileSync } from "node:child_process";
import { findChromium } from "./chromium";
import { buildStandIn } from "./obsidian/launch";

/** Tests run the built bridge and plugin, as users do. */
export default function build() {
  execFileSync(process.execPath, ["esbuild.config.mjs"], { stdio: "inherit" });
  buildStandIn();
  findChromium();
}
