import type { Locator } from "playwright-core";
import { expect, test } from "vitest";
import { VIEWS } from "../../src/views/catalog";
import { connect } from "../support/bridge";
import { choose } from "../support/view-hosts";
import { exampleVault, makeVault, note } from "../support/vault";
import { lacks, obsidianOn, shows, smallShop } from "./support";

test("a start reads no note and loads no Node module, whatever else is opened", async () => {
  const vault = smallShop().writeAll({ "Diary.md": note({ type: "day" }) });
  const { page, openNote, notesRead, status } = await obsidianOn(vault);
  await openNote("Diary.md");
  await page.evaluate(() => window.app.showFileMenu("Shop/Nodes/Cart.md"));
  await page.getByText("Show in the plan").waitFor();
  expect(await notesRead()).toEqual([]);
  expect(await page.evaluate(() => [...window.app.modulesRequired])).toEqual(["obsidian"]);
  expect(await status()).toBe("");
  expect(vault.has(".architect")).toBe(false);
});

test("no code is made from text, in any view", async () => {
  const vault = smallShop();
  const [agent, { page, open }] = await Promise.all([connect(vault), obsidianOn(vault)]);
  await agent.call("start_task", { node: "Cart" });
  const compiled = await page.evaluateHandle(() => {
    const texts: unknown[] = [];
    const record = (target: FunctionConstructor, args: string[]) => (texts.push(args), target(...args));
    window.Function = new Proxy(Function, { construct: record, apply: (target, _, args) => record(target, args) });
    return texts;
  });
  for (const { type } of VIEWS) await open(type);
  await (await open("activity")).getByText("started Cart").waitFor();
  expect(await compiled.jsonValue()).toEqual([]);
});

test("turning the plugin on in an empty vault leads to a project in one step", async () => {
  const vault = makeVault();
  const { page, answer, status } = await obsidianOn(vault);
  await page.evaluate(() => (window.app.disablePlugin(), window.app.enablePlugin({ byUser: true })));
  await page.locator(".va-wbs").getByRole("button", { name: "Create a project" }).click();
  await answer("Bakery");
  await expect.poll(status).toBe("Bakery: 0/0 done");
  expect(vault.paths()).toEqual(["Bakery/Bakery.base", "Bakery/Bakery.md"]);
});

test("views come back after a restart with their state, and one behind another stays deferred until it is used", async () => {
  const { page, open, openNote, command, loaded, restart } = await obsidianOn(smallShop());
  const leaves = () =>
    page.evaluate(() => window.app.workspace.getLeavesOfType("vault-architect-wbs").map((leaf) => leaf.isDeferred));
  const view = page.locator(".va-wbs");
  await openNote("Shop/Nodes/Checkout.md");
  await loaded();
  await command("node-focus");
  await shows(view, "Cart");
  await restart();
  await shows(view, "Cart");
  await lacks(view, "Catalogue");

  await open("story-map");
  await restart();
  await page.locator(".va-story-map .va-toolbar").waitFor();
  expect(await leaves()).toEqual([true]);
  await openNote("Shop/Nodes/Catalogue.md");
  await command("node-focus");
  await shows(view, "Catalogue");
  await lacks(view, "Cart");
  expect(await leaves()).toEqual([false]);
});

test("a view behind another is not redrawn, and catches up when it comes to the front", async () => {
  const vault = smallShop();
  const [agent, { page, open }] = await Promise.all([connect(vault), obsidianOn(vault)]);
  const view = await open("wbs");
  await shows(view, "Cart");
  const front = await open("story-map");
  await agent.call("build_hierarchy", { outline: "- Receipts", parent: "Checkout" });
  await front.getByText("Receipts").first().waitFor();
  expect(await view.textContent()).not.toContain("Receipts");
  await page.locator('[data-title="Work breakdown"]').click();
  await shows(view, "Receipts");
  expect(await view.textContent()).toContain("Receipts");
});

test("every view works in a pop-out window, with its menus and dialogs there", async () => {
  const vault = smallShop();
  const [agent, { page, open }] = await Promise.all([connect(vault), obsidianOn(vault)]);
  for (const { type } of VIEWS.filter(({ inSidebar }) => !inSidebar)) {
    await open(type);
    const [popout] = await Promise.all([
      page.waitForEvent("popup"),
      page.evaluate((type) => {
        const { workspace } = window.app;
        workspace.moveLeafToPopout(workspace.getLeavesOfType(`vault-architect-${type}`)[0]);
      }, type),
    ]);
    await popout.locator(".va-project").click();
    await choose(popout, "New project…");
    await popout.locator("dialog").getByRole("button", { name: "Cancel" }).click();
    if (type === "wbs") {
      await agent.call("build_hierarchy", { outline: "- Receipts" });
      await shows(popout.locator(".va-wbs"), "Receipts");
    }
  }
});

test("the inspector follows the open note, unless that is turned off", async () => {
  const { page, open, openNote, loaded } = await obsidianOn(smallShop());
  const inspector = await open("inspector");
  const title = inspector.getByLabel("Title", { exact: true });
  await openNote("Shop/Nodes/Payment.md");
  await expect.poll(() => title.inputValue()).toBe("Payment");
  await openNote("Shop/Nodes/Cart.md");
  await expect.poll(() => title.inputValue()).toBe("Cart");
  await loaded();

  await page.evaluate(() => window.app.openSettings());
  await page.locator(".setting-item", { hasText: "Follow the open note" }).locator("input").uncheck();
  await openNote("Shop/Nodes/Payment.md");
  await page.locator(".setting-item", { hasText: "status bar" }).locator("input").uncheck();
  await page.locator(".status-bar-item").waitFor({ state: "hidden" });
  expect(await title.inputValue()).toBe("Cart");
});

test("the ribbon opens the plan, the status bar opens activity, and Escape stays in the view", async () => {
  const { page, openNote } = await obsidianOn(smallShop());
  await openNote("Shop/Nodes/Cart.md");
  await page.getByLabel("Open the plan").click();
  await page.locator(".va-inspector").waitFor();
  await shows(page.locator(".va-wbs"), "Cart");
  await page.keyboard.press("Escape");
  expect(await page.locator(".va-wbs").isVisible()).toBe(true);
  await page.locator(".status-bar-item").click();
  await page.locator(".va-activity").waitFor();
});

test("a note's text in a view has working links and previews, and none of it is run or drawn as HTML", async () => {
  const vault = smallShop();
  vault.write(
    "Shop/Nodes/Tax.md",
    note({ type: "epic" }, "See [[Cart]] <img src=x> `<b>`\n\n```vault-architect\nCart\n```"),
  );
  const { page, open, openNote, activeFile } = await obsidianOn(vault);
  await openNote("Shop/Nodes/Tax.md");
  const text = (await open("inspector")).locator(".va-markdown").first();
  await expect.poll(() => text.innerText()).toMatch(/^See Cart <img src=x> <b>\s+Cart\s*$/);
  const nextPreview = () =>
    page.evaluate(
      () =>
        new Promise((resolve) =>
          window.app.workspace.on("hover-link", ({ linktext, source }) =>
            resolve([linktext, window.app.hoverSources.has(source)]),
          ),
        ),
    );
  const preview = async (target: Locator) => {
    await page.mouse.move(0, 0);
    return (await Promise.all([nextPreview(), target.hover()]))[0];
  };
  expect(await preview(text.locator("a"))).toEqual(["Cart", true]);
  expect(await preview(page.locator(".va-inspector").getByText("Shop", { exact: true }))).toEqual([
    "Shop/Shop.md",
    true,
  ]);
  await text.locator("a").click();
  await expect.poll(activeFile).toBe("Shop/Nodes/Cart.md");
});

test("with every view open nothing happens while idle, and an unload leaves nothing behind", async () => {
  const vault = exampleVault().writeAll({ "Board.md": "```vault-architect\n```" });
  const agent = await connect(vault);
  await agent.call("start_task");
  const { page, open, openNote, command } = await obsidianOn(vault);
  const census = () => page.evaluate(() => window.app.census());
  await page.evaluate(() => window.app.disablePlugin());
  const without = await census();
  await page.evaluate(() => window.app.enablePlugin());

  await openNote("Board.md");
  await page.locator(".va-embed .va-view").waitFor();
  for (const { type } of VIEWS) await open(type);
  const workInHalfASecond = () =>
    page.evaluate(async () => {
      const before = window.app.workDone();
      await new Promise((resolve) =>
        new Worker("data:,setTimeout(postMessage,500,0)").addEventListener("message", resolve),
      );
      return window.app.workDone() - before;
    });
  await expect.poll(workInHalfASecond).toBe(0);

  await command("go-to-node");
  await page.locator(".prompt").waitFor();
  await command("new-project");
  await page.locator("dialog").waitFor();
  await page.evaluate(() => window.app.disablePlugin());
  await expect
    .poll(() => page.locator('[class*="va-"], .prompt, .status-bar-item, .workspace-ribbon *').count())
    .toBe(0);
  // The one listener more is the open note's own.
  expect(await census()).toEqual({ ...without, listeners: without.listeners + 1 });

  await page.evaluate(() => window.app.enablePlugin());
  await page.locator(".va-inspector").waitFor();
});

test("an unload while the plan is loading leaves nothing behind", async () => {
  const { page } = await obsidianOn(exampleVault());
  const census = () => page.evaluate(() => window.app.census());
  await page.evaluate(() => window.app.disablePlugin());
  const without = await census();
  // The load takes many turns of the microtask queue, and each round interrupts it at a later one.
  await page.evaluate(async () => {
    for (let turns = 1; turns < 20; turns++) {
      await window.app.enablePlugin();
      window.app.commands.execute("vault-architect:go-to-node");
      for (let turn = 0; turn < turns; turn++) await Promise.resolve();
      window.app.disablePlugin();
    }
  });
  await expect.poll(census).toEqual(without);
});
