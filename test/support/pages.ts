import type { Browser, BrowserContextOptions } from "playwright-core";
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

/** These serve all of a worker's tests. Chromium ends with the worker. */
let browser: Promise<Browser> | undefined;
const contexts = new Map<string, ReturnType<typeof newContext>>();

async function newContext(options: BrowserContextOptions) {
  browser ??= launchChromium(TUNING);
  const context = await (await browser).newContext({ viewport: { width: 1400, height: 860 }, ...options });
  context.setDefaultTimeout(20_000);
  // This blank page keeps the process alive between tests.
  await context.newPage();
  return context;
}

/** The context for these options. When the test ends, its pages are closed. */
async function borrowContext(options: BrowserContextOptions) {
  const key = JSON.stringify(options);
  if (!contexts.has(key)) contexts.set(key, newContext(options));
  const context = await contexts.get(key)!;
  onTestFinished(async ({ task }) => {
    // The process may hang or have crashed, which must not fail the next test too.
    if (task.result?.state === "fail") {
      contexts.delete(key);
      return context.close();
    }
    for (const page of context.pages().slice(1)) await page.close();
    for (const event of ["page", "weberror"]) context.removeAllListeners(event);
  });
  return context;
}

/** Runs in the page. Clearing from outside can be overtaken by the last write of the test before. */
function clearOtherTestsStorage(test: string) {
  if (location.protocol !== "http:" || localStorage.getItem("test") === test) return;
  localStorage.clear();
  localStorage.setItem("test", test);
}

/**
 * A page that is closed when the test ends. An uncaught error in it fails the test. Tests with the same `options`
 * share a context, whatever their `viewport` and `reducedMotion`, so a test must not change it, as `page.clock` would.
 */
export async function newPage({ viewport, reducedMotion, ...options }: BrowserContextOptions = {}) {
  const errors: string[] = [];
  // The last one registered runs first, so this one runs after the page has closed.
  onTestFinished(() => expect(errors).toEqual([]));
  const context = await borrowContext(options);
  context.on("weberror", (error) => errors.push(error.error().stack ?? error.error().message));
  const page = await context.newPage();
  const { testPath, currentTestName } = expect.getState();
  await page.addInitScript(clearOtherTestsStorage, `${testPath} ${currentTestName}`);
  if (viewport) await page.setViewportSize(viewport);
  if (reducedMotion) await page.emulateMedia({ reducedMotion });
  return page;
}
