import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { launchChromium } from "../support/chromium";
import { buildStandIn, startObsidian } from "../support/obsidian/launch";
import { formatNumber, printColumns, Samples, scratch } from "./measure";
import { writeVault } from "./generate";

const RUNS = 7;
/** A new browser window keeps the cores busy for a while, which adds to the plugin's time. */
const DELAYS = { "Loading and onload": 800, "The same, while the browser window is still starting": 0 };

export async function pluginStart(sizes: number[]) {
  const browser = await launchChromium();
  buildStandIn();
  const columns = new Map<string, Samples>();
  for (const size of sizes) {
    const vault = join(scratch(`plugin-${size}`), "plan");
    writeVault(vault, size);
    const samples = new Samples();
    for (const [row, delay] of Object.entries(DELAYS)) {
      for (let run = 0; run < RUNS; run++) {
        const page = await browser.newPage();
        await page.route("**/manifest.json", (route) => setTimeout(delay).then(() => route.continue()));
        await startObsidian(vault, page, { usesEval: true });
        samples.add(row, await page.evaluate(() => window.app.startMs));
        await page.close();
      }
    }
    columns.set(`${formatNumber(size)} nodes`, samples);
  }
  await browser.close();
  printColumns("The plugin's start, ms", columns);
}
