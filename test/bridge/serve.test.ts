import { once } from "node:events";
import { get } from "node:http";
import { expect, test } from "vitest";
import WebSocket from "ws";
import { LIMITS } from "../../src/domain/limits";
import { startServe } from "../support/bridge";
import { newPage, openInBrowser } from "../support/view-hosts";
import { makeVault, shop } from "../support/vault";

const plan = () => makeVault({ ...shop({ Cart: { type: "epic" } }), "Diary.md": "A private thought." });
const socketUrl = (url: string) => url.replace("http:", "ws:").replace("/?", "/live?");

async function statusOf(url: string, headers = {}) {
  const [response] = await once(get(url, { headers }), "response");
  response.resume();
  return response.statusCode;
}

test("the page needs the token, and its own host and origin", async () => {
  const { url } = await startServe(plan());
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/\?token=[\w-]{24}$/);
  expect(await statusOf(url)).toBe(200);
  expect(await statusOf(url.slice(0, -1))).toBe(403);
  expect(await statusOf(url, { host: "plans.example" })).toBe(403);
  expect(await statusOf(url, { origin: "http://plans.example" })).toBe(403);
  expect(await statusOf(new URL("/Diary.md", url).href)).toBe(404);
});

test("a browser may keep the scripts that are named by their content, and nothing else", async () => {
  const { url } = await startServe(plan());
  const get = (path: string) => fetch(new URL(path, url));
  const [chunk] = /chunk-\w+\.js/.exec(await (await get("/page/main.js")).text())!;
  const responses = await Promise.all([url, "/page/main.js", "/page/chunk-AAAAAAAA.js", `/page/${chunk}`].map(get));
  const caching = responses.map(({ headers }) => headers.get("cache-control"));
  expect(caching).toEqual(["no-store", "no-store", "no-store", "max-age=31536000, immutable"]);
});

test("the socket needs them too, and sends only the projects' notes", async () => {
  const { url } = await startServe(plan());
  const attempts = [
    [url.slice(0, -1), {}],
    [url, { origin: "http://localhost:1" }],
    [url, { headers: { host: "plans.example" } }],
  ] as const;
  for (const [address, options] of attempts) {
    await expect(once(new WebSocket(socketUrl(address), options), "open")).rejects.toThrow("403");
  }
  const [first] = await once(new WebSocket(socketUrl(url)), "message");
  expect(String(first)).toContain("Cart.md");
  expect(String(first)).not.toMatch(/Diary|private/);
});

test("a page on another origin can't connect, even with the token", async () => {
  const [target, other, page] = await Promise.all([
    startServe(plan()),
    startServe(plan()),
    newPage({ bypassCSP: true }),
  ]);
  await page.goto(other.url);
  const connects = (url: string) =>
    page.evaluate(
      (address) =>
        new Promise((resolve) =>
          Object.assign(new window.WebSocket(address), { onopen: () => resolve(true), onerror: () => resolve(false) }),
        ),
      socketUrl(url),
    );
  expect([await connects(other.url), await connects(target.url)]).toEqual([true, false]);
});

test("a message that is too large or no request ends only its own connection", async () => {
  const { url } = await startServe(plan());
  for (const message of ["x".repeat(LIMITS.messageBytes + 1), "{"]) {
    const socket = new WebSocket(socketUrl(url)).on("error", () => undefined);
    await once(socket, "message");
    socket.send(message);
    const code = await new Promise((resolve) => socket.on("close", resolve));
    expect(code).toBe(message === "{" ? 1007 : 1009);
  }
  expect(await statusOf(url)).toBe(200);
});

test("an empty vault offers to create a project, and then follows hand edits", async () => {
  const vault = makeVault();
  const { page, view } = await openInBrowser(vault, "wbs");
  await view.getByRole("button", { name: "Create a project" }).click();
  await page.getByLabel("Name").fill("Shop");
  await page.keyboard.press("Enter");
  await expect.poll(() => vault.has("Shop/Shop.md")).toBe(true);
  vault.write("Shop/Ideas/Cart.md", "---\ntype: epic\n---\n");
  await view.getByRole("treeitem", { name: /Cart/ }).waitFor({ state: "attached" });
});
