import { execFileSync } from "node:child_process";
import { findChromium } from "./chromium";

/** Tests run the built bridge and plugin, as users do. */
export default function build() {
  execFileSync(process.execPath, ["esbuild.config.mjs"], { stdio: "inherit" });
  findChromium();
}
