import { join } from "node:path";
import type { Browser, Page } from "playwright-core";
import { launchChromium } from "../support/chromium";
import { buildStandIn, startObsidian } from "../support/obsidian/launch";
import { spawnServe } from "../support/serve";
import { ourLaunch } from "./products";
import { BRIDGE, formatNumber, median, printTable, scratch } from "./measure";
import { idOf, writeVault, type Shape } from "./generate";
import { startServer, type Call } from "./server";

/** A selector for each view that matches once it is drawn. The first visible match is also what gets dragged. */
const DRAWN = {
  wbs: ".va-box[data-status] .va-box-title",
  board: ".va-story",
  "story-map": ".va-story",
  requirements: ".va-requirement",
  blocks: ".va-box[data-status] .va-box-title",
  "mind-map": ".va-branch-title",
  activity: ".va-digest[aria-busy=false]",
  workflow: ".va-research-cards",
  inspector: ".va-inspector-content",
};

type ViewCase = [name: string, host: "serve" | "plugin", size: number, shape: Shape];

export const VIEW_CASES: Record<"documented" | "more", ViewCase[]> = {
  documented: [
    ["Browser", "serve", 10_000, { requirements: 500 }],
    ["Plugin", "plugin", 10_000, { requirements: 500 }],
  ],
  more: [
    ["Browser, 200", "serve", 200, { requirements: 10 }],
    ["Browser, 5,000 siblings", "serve", 5_002, { layout: "wide", requirements: 10 }],
    ["Browser, chain of 2,000", "serve", 2_002, { layout: "chain", requirements: 10 }],
    ["Plugin, 200", "plugin", 200, { requirements: 10 }],
  ],
};

/** Each waits until the index is loaded, and returns a function that opens a view. */
export const HOSTS = {
  async serve(vault: string, page: Page) {
    const { child, url } = spawnServe(vault, [BRIDGE]);
    child.stderr.pipe(process.stderr);
    page.on("close", () => child.kill());
    // The inspector is timed by itself.
    await page.addInitScript(() => localStorage.setItem("side", ""));
    await page.goto(`${await url}#workflow`);
    await page.locator(DRAWN.workflow).waitFor();
    return (type: string) => page.evaluate((hash) => void (location.hash = hash), type);
  },
  async plugin(vault: string, page: Page) {
    const obsidian = await startObsidian(vault, page);
    await obsidian.open("workflow");
    await page.locator(DRAWN.workflow).waitFor();
    return (type: string) => obsidian.command(`open-${type}`);
  },
};

/** The time from the start of `act` to the frame after the page has changed, and shows `selector`. */
export async function timeUntilShown(page: Page, within: string, selector: string, act: () => Promise<unknown>) {
  const watch = await page.evaluateHandle(
    ([within, selector]) => ({
      shown: new Promise<number>((resolve) => {
        const observer = new MutationObserver(() => {
          if (!document.querySelector(selector)) return;
          observer.disconnect();
          requestAnimationFrame(() => setTimeout(() => resolve(Date.now())));
        });
        observer.observe(document.querySelector(within)!, {
          subtree: true,
          childList: true,
          attributes: true,
          characterData: true,
        });
        setTimeout(resolve, 5_000, NaN);
      }),
    }),
    [within, selector],
  );
  const before = Date.now();
  await act();
  return (await watch.evaluate(({ shown }) => shown)) - before;
}

/** The longest task on the page's main thread while a person drags, scrolls, pans and zooms. */
async function longestTask(browser: Browser, page: Page, view: string, drawn: string) {
  const { x, y, width, height } = (await page.locator(view).boundingBox())!;
  const [middleX, middleY] = [x + width / 2, y + height / 2];
  // The first that is drawn may lie beyond the edge.
  const handle = await page
    .locator(drawn)
    .evaluateAll(
      (all, [left, top]) =>
        all.map((each) => each.getBoundingClientRect().toJSON()).find((box) => box.x >= left && box.y >= top),
      [x, y + (/story-map|board/.test(view) ? 120 : 50)],
    )
    .then((box) => box ?? { x, y });
  await browser.startTracing(page, { categories: ["disabled-by-default-devtools.timeline"] });
  await page.mouse.move(handle.x + 10, handle.y + 5);
  await page.mouse.down();
  await page.mouse.move(middleX, middleY, { steps: 15 });
  await page.keyboard.press("Escape");
  await page.mouse.up();
  for (const direction of [1, -1]) {
    for (let step = 0; step < 15; step++) await page.mouse.wheel(direction * 40, direction * 300);
    // Elsewhere the browser would zoom the whole page.
    if (!/wbs|blocks|mind-map/.test(view)) continue;
    await page.keyboard.down("Control");
    for (let step = 0; step < 8; step++) await page.mouse.wheel(0, direction * 40);
    await page.keyboard.up("Control");
  }
  await page.waitForTimeout(300);
  const events: { name: string; pid: number; tid: number; dur?: number; args: { name?: string } }[] = JSON.parse(
    String(await browser.stopTracing()),
  ).traceEvents;
  const mainThreads = new Set(
    events.filter(({ args }) => args?.name === "CrRendererMain").map(({ pid, tid }) => `${pid} ${tid}`),
  );
  const tasks = events.filter(({ name, pid, tid }) => name === "RunTask" && mainThreads.has(`${pid} ${tid}`));
  return Math.max(...tasks.map(({ dur = 0 }) => dur)) / 1000;
}

export async function views(cases: ViewCase[]) {
  const browser = await launchChromium();
  buildStandIn();
  const cells = new Map(Object.keys(DRAWN).map((type) => [type, [] as string[]]));
  for (const [, host, size, shape] of cases) {
    const root = scratch("views");
    // Views open at the work in progress, so the task that will change is set in progress first.
    const task = writeVault(join(root, "plan"), size, shape).find(({ level, done }) => level === "task" && !done)!;
    const agent = await startServer(ourLaunch(root));
    await agent.call("start_workflow", { title: "Routes", request: "Routes for couriers." });
    await agent.call("dispatch_research", { kind: "code", topic: "routes", questions: ["Where?"] });
    const page = await browser.newPage({ viewport: { width: 1400, height: 860 } });
    page.setDefaultTimeout(120_000);
    const open = await HOSTS[host](join(root, "plan"), page);

    for (const [type, mark] of Object.entries(DRAWN)) {
      const [view, drawn] = [`.va-view.va-${type}`, `.va-view.va-${type} ${mark}`];
      await agent.call("update_node", { node: idOf(task), status: "in-progress" });
      await page.waitForTimeout(400);
      const opening = await timeUntilShown(page, "body", drawn, () => open(type));
      const delays: number[] = [];
      for (let at = 0; at < 5; at++) {
        await page.waitForTimeout(400);
        const calls: Record<string, Call> = {
          workflow: ["dispatch_research", { kind: "web", topic: `topic-${at}`, questions: ["Which?"] }],
          requirements: ["update_requirement", { requirement: "r-00000000", kind: at % 2 ? "FR" : "CON" }],
        };
        const change = () =>
          agent.call(
            ...(calls[type] ?? ["update_node", { node: idOf(task), status: at % 2 ? "in-progress" : "done" }]),
          );
        delays.push(await timeUntilShown(page, view, drawn, change));
      }
      cells
        .get(type)!
        .push([opening, median(delays), await longestTask(browser, page, view, drawn)].map(formatNumber).join(" / "));
    }
    await page.close();
    await agent.stop();
  }
  await browser.close();
  const rows = [...cells].map(([type, figures]) => [type, ...figures]);
  printTable("Views, ms: open / an agent's change shown / longest task", ["", ...cases.map(([name]) => name)], rows);
}
