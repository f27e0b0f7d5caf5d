import { findChromium } from "./chromium";
import { buildStandIn } from "./obsidian/launch";

/** Runs once, and only if a test that needs a browser is among those to run. */
export default function prepareBrowser() {
  buildStandIn();
  findChromium();
}
