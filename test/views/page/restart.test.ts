import { once } from "node:events";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { startServe } from "../../support/bridge";
import { makeVault, shop } from "../../support/vault";
import { newPage, openInBrowser } from "../../support/view-hosts";
import { cardIn, PHONE, pickCard } from "../canvas/cards";

const plan = () => makeVault(shop({ Cart: { type: "epic", body: "Holds items.\n" } }));
const tokenIn = (url: string) => new URL(url).searchParams.get("token")!;

/** Another program on the port of `url`. It records what it is sent. */
async function takePortOf(url: string) {
  const received: string[] = [];
  const server = createServer((request, response) => {
    received.push(JSON.stringify([request.url, request.headers]));
    response.end("Something else");
  });
  await once(server.listen(Number(new URL(url).port), "127.0.0.1"), "listening");
  const close = () => new Promise((resolve) => server.close(resolve).closeAllConnections());
  onTestFinished(async () => void (await close()));
  return { received, close };
}

test("a page outlives its server with what was typed, and Reload and Back keep its place", async () => {
  const vault = plan();
  const [first, page] = await Promise.all([startServe(vault), newPage()]);
  const tab = (name: string) => page.getByRole("tab", { name });
  const description = page.getByRole("textbox", { name: "Description" });
  await page.goto(first.url);
  await pickCard(cardIn(page.locator(".va-wbs"))("Cart"));
  await page.getByRole("button", { name: "Light or dark" }).click();
  await page.getByRole("button", { name: "Edit description" }).click();
  await description.fill("Holds tools.");

  await first.stop();
  const other = await takePortOf(first.url);
  const [banner, tabs] = [
    await page.locator(".va-offline").boundingBox(),
    await page.getByRole("tablist").boundingBox(),
  ];
  expect(banner!.y).toBeGreaterThanOrEqual(tabs!.y + tabs!.height);
  await tab("Activity").click();
  await expect.poll(() => other.received.length).toBeGreaterThan(1);
  expect(other.received.join()).not.toContain(tokenIn(first.url));
  await other.close();

  vault.edit("Cart", "items.\n", "items.\n\nAdded meanwhile.\n");
  expect((await startServe(vault)).url).toBe(first.url);
  await page.locator(".va-activity").getByText("Changes", { exact: true }).waitFor();
  expect(await page.locator(".va-offline").count()).toBe(0);
  await page.getByRole("button", { name: "Save" }).click();
  await expect.poll(() => vault.read("Cart")).toContain("Holds tools.\n\nAdded meanwhile.");

  await page.reload();
  await page.locator(".theme-dark .va-activity").waitFor();
  await page.goBack();
  await page.locator(".theme-dark .va-wbs").getByRole("treeitem", { name: "Cart", selected: true }).waitFor();
  expect(await page.locator(".va-inspector").getByLabel("Title").inputValue()).toBe("Cart");
  await page.goForward();
  await page.locator(".va-activity").waitFor();
});

test("the token is private, a second server leaves it alone, and a port that was taken gets a new one", async () => {
  const vault = plan();
  const first = await startServe(vault);
  const folder = join(process.env.XDG_CONFIG_HOME!, "vault-architect/serve");
  const files = readdirSync(folder).map((name) => join(folder, name));
  const saved = files.find((file) => readFileSync(file, "utf8").includes(tokenIn(first.url)))!;
  if (process.platform !== "win32") expect(statSync(saved).mode & 0o777).toBe(0o600);

  await (await startServe(vault)).stop();
  expect(readFileSync(saved, "utf8")).toContain(tokenIn(first.url));
  await first.stop();
  const other = await takePortOf(first.url);
  const moved = await startServe(vault);
  expect(tokenIn(moved.url)).not.toBe(tokenIn(first.url));
  expect(other.received).toEqual([]);
  await moved.stop();
  expect((await startServe(vault)).url).toBe(moved.url);
});

test("on a phone, Back closes the inspector that covers the view", async () => {
  const { page, view } = await openInBrowser(plan(), "activity", PHONE);
  await view.getByRole("button", { name: "Cart" }).tap();
  await page.locator(".va-inspector").getByText("Holds items.").waitFor();
  await page.goBack();
  await page.locator(".va-inspector").waitFor({ state: "detached" });
  expect(await view.isVisible()).toBe(true);
});
