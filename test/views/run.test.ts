import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, copyFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import type { Locator, Page } from "playwright-core";
import { beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { stopRun } from "../../src/operations/run/stop-run";
import { after, shopRun, waitFor } from "../bridge/run/shop-run";
import { seriousViolations } from "../support/axe";
import { BRIDGE, environment, startServe } from "../support/bridge";
import { link } from "../support/vault";
import { choose, newPage, openInObsidian } from "../support/view-hosts";

beforeEach(({ skip }) => skip(process.platform === "win32", "Its agents' steps are sh commands."));

/** An id that was typed by hand, and would run a command if it reached a shell unquoted. */
const WEB = "web'; touch pwned; '";
const IN_WEB = { parent: link("Web") };

/** Cart gets finished. The agent of Tax prints two lines, the first in colour and in two pieces, and then waits. */
function webShop() {
  const printing = String.raw`printf 'Reading \033[3'; sleep 0.1; printf '1m<b>tax.js</b>\033[0m\n'`;
  const shop = shopRun(
    {
      Web: { type: "epic", id: JSON.stringify(WEB) },
      Cart: IN_WEB,
      Tax: { ...IN_WEB, ...after("Cart") },
      Admin: {},
    },
    { Tax: [["echo half > tax.js", printing, waitFor("more"), "echo Testing", waitFor("never")]] },
    { project: { verify: "test -f README.md" } },
  );
  shop.control.write("bin/claude", `#!/bin/sh\n${shop.agentCommand}\n`);
  chmodSync(join(shop.control.path, "bin/claude"), 0o755);
  // After a failure the run is still under way. Stopping is refused once it has ended.
  onTestFinished(() =>
    vi.waitUntil(() => shop.call(stopRun).then(() => false, Boolean), { timeout: 20_000 }).then(() => undefined),
  );
  return { ...shop, env: { PATH: join(shop.control.path, "bin") + delimiter + process.env.PATH } };
}

async function openDialog(page: Page, wbs: Locator) {
  await wbs.getByRole("treeitem", { name: /^Web/ }).click({ button: "right" });
  await choose(page, "Run…");
  const dialog = page.getByRole("dialog", { name: "Run Web" });
  await dialog.getByText("test -f README.md").waitFor();
  expect(await dialog.getByRole("list").allTextContents()).toEqual(["Cart ", "Tax "]);
  await dialog.getByRole("spinbutton", { name: "Agents at once" }).click();
  await page.keyboard.type("1");
  await dialog.getByText("--agents 1").waitFor();
  return dialog;
}

async function watchAndStop(shop: ReturnType<typeof webShop>, page: Page, open: (type: string) => Promise<Locator>) {
  const run = (await open("activity")).getByRole("region", { name: "Run", exact: true });
  const output = run.getByRole("group", { name: "Output of Tax" });
  await expect.poll(() => output.allTextContents()).toEqual(["Reading <b>tax.js</b>"]);
  shop.control.write("more", "");
  await output.getByText("Testing").waitFor();
  expect(await seriousViolations(page)).toEqual([]);
  for (const type of ["wbs", "blocks", "board", "story-map"]) {
    const card = (await open(type)).locator(".va-box, .va-story").filter({ hasText: "Tax" });
    await card.locator(".va-agent-mark", { hasText: "working" }).waitFor();
  }

  await open("activity");
  await run.getByRole("button", { name: "Stop" }).click();
  await run.getByText("Merged 1 task into architect/run").waitFor();
  expect(shop.repo.git("show", "architect/n-tax:tax.js")).toBe("half");
  expect(await run.getByRole("group", { name: "To take all" }).locator("code").textContent()).toBe(
    "git merge architect/run",
  );
  expect(shop.statuses()).toMatchObject({ Cart: "in-review", Admin: "todo" });
  await run.getByRole("button", { name: "Dismiss" }).click();
  await run.waitFor({ state: "detached" });
}

/** The answer of `serve` to a request that no view makes. */
function ask(page: Page, operation: string, input: object) {
  return page.evaluate(
    (request) =>
      new Promise<string>((resolve) => {
        const socket = new WebSocket(`ws://${location.host}/live${location.search}`);
        socket.onopen = () => socket.send(JSON.stringify(request));
        socket.onmessage = ({ data }) => JSON.parse(data).id === request.id && resolve(data);
      }),
    { id: 1, operation, input },
  );
}

test("serve shows what a run will do and starts it, and the run outlives serve until it is stopped", async () => {
  const shop = webShop();
  const [{ url, stop }, page] = await Promise.all([startServe(shop.vault, shop.env), newPage()]);
  const open = (type: string) => page.goto(`${url}#${type}`).then(() => page.locator(`.va-view.va-${type}`));
  const dialog = await openDialog(page, await open("wbs"));
  await dialog.getByText(/bin\/claude' --print .*--permission-mode acceptEdits/).waitFor();
  expect(await seriousViolations(page)).toEqual([]);
  expect(await ask(page, "start_run", { agent_command: "touch pwned" })).toMatch(/"refusal".*agent_command/);
  await dialog.getByRole("button", { name: "Start" }).click();
  await page.getByRole("region", { name: "Run", exact: true }).getByText("running").waitFor();

  await stop();
  await startServe(shop.vault);
  await watchAndStop(shop, page, open);
});

test("Obsidian gives the command that starts a run, and shows and stops that run", async () => {
  const shop = webShop();
  copyFileSync(BRIDGE, join(shop.repo.path, ".vault-architect.cjs"));
  const { page, view, open } = await openInObsidian(shop.vault, "wbs");
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  const dialog = await openDialog(page, view);
  expect(await dialog.getByRole("button", { name: "Start" }).count()).toBe(0);
  await dialog.getByRole("button", { name: "Copy" }).click();
  await dialog.getByRole("button", { name: "Copied" }).waitFor();
  await page.keyboard.press("Escape");

  const command = await page.evaluate(() => navigator.clipboard.readText());
  const ended = once(spawn(command, { shell: true, cwd: shop.repo.path, env: environment(shop.env) }), "exit");
  await view.locator(".va-agent-mark").first().waitFor();
  await watchAndStop(shop, page, open);
  await ended;
  expect(shop.repo.has("pwned")).toBe(false);
});
