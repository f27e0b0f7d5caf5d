import type { Browser, BrowserContext, BrowserContextOptions, CDPSession } from "playwright-core";
import { expect, onTestFinished } from "vitest";
import { launchChromium } from "./chromium";

/**
 * Few processes, which keep the code that they have compiled: a context's pages share one. No page lives long enough
 * to repay V8's optimising compilers.
 */
const TUNING = {
  switches: ["--renderer-process-limit=1", "--disable-site-isolation-trials", "--in-process-gpu"],
  features: ["NetworkServiceInProcess2"],
  v8Flags: ["--no-flush-bytecode", "--no-maglev", "--no-opt"],
};

/** Both serve all of a worker's tests. Chromium ends with the worker. */
let browser: Promise<Browser> | undefined;
let shared: Promise<{ context: BrowserContext; devtools: CDPSession }> | undefined;

async function newContext(options: BrowserContextOptions = {}) {
  browser ??= launchChromium(TUNING);
  const context = await (await browser).newContext({ viewport: { width: 1400, height: 860 }, ...options });
  context.setDefaultTimeout(20_000);
  return context;
}

async function newSharedContext() {
  const context = await newContext();
  // This blank page keeps the process alive between tests.
  return { context, devtools: await context.newCDPSession(await context.newPage()) };
}

/** The shared context. When the test ends, its pages are closed and what they stored is cleared. */
async function borrowContext() {
  const { context, devtools } = await (shared ??= newSharedContext());
  const origins = new Set<string>();
  context.on("page", (page) => page.on("framenavigated", (frame) => origins.add(new URL(frame.url()).origin)));
  onTestFinished(async ({ task }) => {
    // The process may hang or have crashed, which must not fail the next test too.
    if (task.result?.state === "fail") {
      shared = undefined;
      return context.close();
    }
    for (const page of context.pages().slice(1)) await page.close();
    for (const event of ["page", "weberror"]) context.removeAllListeners(event);
    for (const origin of origins)
      await devtools.send("Storage.clearDataForOrigin", { origin, storageTypes: "local_storage" });
  });
  return context;
}

async function ownContext(options: BrowserContextOptions) {
  const context = await newContext(options);
  onTestFinished(() => context.close());
  return context;
}

/**
 * A page that is closed when the test ends. An uncaught error in it fails the test.
 * With `options` it has a context of its own, which doubles the cost of opening it. A test that changes its context,
 * as `page.clock` does, needs that, and can pass `{}`.
 */
export async function newPage(options?: BrowserContextOptions) {
  const errors: string[] = [];
  // The last one registered runs first, so this one runs after the page has closed.
  onTestFinished(() => expect(errors).toEqual([]));
  const context = await (options ? ownContext(options) : borrowContext());
  context.on("weberror", (error) => errors.push(error.error().stack ?? error.error().message));
  return context.newPage();
}
