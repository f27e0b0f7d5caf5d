import { readdirSync, readFileSync, renameSync, rmSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { thisMachine } from "../../src/disk/machine";
import { machineFolder } from "../../src/disk/state-folder";
import { connect } from "../support/bridge";
import { choose, HOSTS } from "../support/view-hosts";
import { link, note, shop, type TestVault } from "../support/vault";
import { pickCard } from "../views/canvas/cards";
import { card, lacks, NEVER, obsidianOn, shows, smallShop } from "./support";

test("an agent's changes show, and can be edited, before Obsidian has heard of them", async () => {
  const vault = smallShop();
  const agent = await connect(vault);
  await agent.call("start_task", { node: "Cart" });
  const { page, open, command, find, answer, status } = await obsidianOn(vault, { lag: NEVER });
  const view = await open("wbs");

  await agent.call("build_hierarchy", { outline: "- Receipts", parent: "Checkout" });
  await agent.call("delete_node", { node: "Payment" });
  await agent.call("complete_task", { node: "Cart", summary: "Built" });
  await shows(view, "Receipts");
  await lacks(view, "Payment");
  await expect.poll(status).toBe("Shop: 1/3 done");
  expect(await page.evaluate(() => window.app.vault.getFileByPath("Shop/Nodes/Receipts.md"))).toBeNull();

  await command("go-to-node");
  await find("recpts");
  await command("node-rename");
  await answer("Invoices");
  await shows(view, "Invoices");
  await page.locator("dialog").waitFor({ state: "detached" });
  expect(await agent.call("get_changes")).toContain("updated Receipts");
  await command("node-delete");
  await page.getByRole("button", { name: "Delete", exact: true }).click();
  await lacks(view, "Invoices");
  expect(vault.has(".trash/Invoices.md")).toBe(true);
});

test("the plugin waits for the lock, and no change is lost when it races an agent on one note", async () => {
  const vault = smallShop();
  const [agent, { page, pid, openNote, loaded, command }] = await Promise.all([connect(vault), obsidianOn(vault)]);
  const tickets = () => readdirSync(join(vault.path, machineFolder(), "lock"));
  const setPriority = async (priority: string) => {
    await command("node-priority");
    await choose(page, priority);
  };
  await openNote("Shop/Nodes/Cart.md");
  await loaded();

  const turn = await thisMachine(vault.path).lock();
  await setPriority("P1");
  await expect.poll(() => tickets()[1]).toMatch(new RegExp(`^0+2\\.${pid}_`));
  expect(vault.properties("Cart").priority).toBeUndefined();
  turn.release();
  await expect.poll(() => vault.properties("Cart").priority).toBe("P1");

  const lines = Array.from({ length: 30 }, (_, at) => `line ${at}.`);
  const logging = (async () => {
    for (const text of lines) await agent.call("log_progress", { node: "Cart", text });
  })();
  for (const priority of ["P2", "P1", "P3"]) await setPriority(priority);
  await logging;
  await expect.poll(() => vault.properties("Cart").priority).toBe("P3");
  expect(vault.read("Cart").match(/line \d+\./g)).toEqual(lines);
  await expect.poll(tickets).toEqual([]);
});

/** Leaves a change to Cart's priority recorded, and not written. */
async function reloadDuringChange(vault: TestVault) {
  const { page, openNote, loaded, command } = await obsidianOn(vault);
  await openNote("Shop/Nodes/Cart.md");
  await loaded();
  const stalled = page.evaluate(
    () => new Promise((resolve) => (window.app.vault.process = () => new Promise(() => resolve(true)))),
  );
  await command("node-priority");
  await choose(page, "P1");
  await stalled;
  await page.goto("about:blank");
}

test("reloading Obsidian in the middle of a change frees the lock, and an agent finishes the change", async () => {
  const vault = smallShop();
  const [agent] = await Promise.all([connect(vault), reloadDuringChange(vault)]);
  await agent.call("log_progress", { node: "Payment", text: "Not held up" });
  expect(vault.properties("Cart").priority).toBe("P1");
});

test.each(HOSTS)("%s says which notes an interrupted change could not be finished in", async (_, openView) => {
  const vault = smallShop();
  await reloadDuringChange(vault);
  vault.edit("Cart", "order: 1", "order: 3");
  const { page } = await openView(vault, "wbs");
  await page.locator(".notice", { hasText: "except in notes edited since: Shop/Nodes/Cart.md" }).waitFor();
});

test("a change keeps a BOM, line ends, unsaved typing and an edit that Obsidian has not heard of", async () => {
  const vault = smallShop();
  const text = "\uFEFF---\r\nid: n-tax00000\r\ntype: epic # kept\r\nzip: 007\r\n---\r\nText";
  vault.write("Shop/Nodes/Tax.md", text);
  const { page, openNote, loaded, command } = await obsidianOn(vault, { lag: NEVER });
  await openNote("Shop/Nodes/Tax.md");
  await loaded();
  vault.write("Shop/Nodes/Tax.md", `${text} from an editor`);
  await command("node-priority");
  await choose(page, "P1");
  await expect.poll(() => vault.read("Tax")).toContain("priority");
  expect(vault.read("Tax").replace("priority: P1\r\n", "")).toBe(`${text} from an editor`);

  await openNote("Shop/Nodes/Cart.md");
  await page.locator(".markdown-source-view").press("Control+End");
  await page.keyboard.type("Just typed");
  await command("node-priority");
  await choose(page, "P3");
  await expect.poll(() => vault.read("Cart")).toMatch(/priority: P3[^]*Just typed/);
});

test("edits by hand show: from a shell, by renaming a folder in Obsidian, and a note becoming a project", async () => {
  const vault = smallShop().writeAll({ "Blog/About.md": "Words", "Blog/Feed.md": note({ type: "epic" }) });
  const { page, open, status } = await obsidianOn(vault);
  const view = await open("wbs");

  vault.edit("Cart", "order: 1", "status: done");
  renameSync(join(vault.path, "Shop/Nodes/Payment.md"), join(vault.path, "Shop/Nodes/Billing.md"));
  await shows(view, "Billing");
  await lacks(view, "Payment");
  await expect.poll(status).toBe("Shop: 1/3 done");

  await page.evaluate(() =>
    window.app.vault.rename(window.app.vault.getAbstractFileByPath("Shop/Nodes")!, "Shop/Work"),
  );
  rmSync(join(vault.path, "Shop/Work/Catalogue.md"));
  await expect.poll(status).toBe("Shop: 1/2 done");

  // The metadata cache still calls it an ordinary note when the file's own event comes.
  vault.write("Blog/About.md", note({ type: "project", architect: 1 }));
  await shows(view, "Feed");
});

test("only the projects' notes are read, and a linked worktree is not a second copy", async () => {
  const copy = Object.entries(shop({ Copy: { type: "epic" } })).map(([path, text]) => [`A tree/${path}`, text]);
  const vault = smallShop().writeAll({
    "Diary/Monday.md": note({ mood: "fine" }),
    "A tree/.git": "gitdir: /code/.git/worktrees/tree\n",
    ...Object.fromEntries(copy),
  });
  const { open, notesRead } = await obsidianOn(vault);
  const view = await open("wbs");
  vault.write("A tree/Shop/Shop.md", note({ type: "project", architect: 1 }, "Edited"));
  vault.write("Shop/Nodes/Tax.md", note({ parent: link("Checkout") }));
  await shows(view, "Tax");
  expect((await notesRead()).filter((path) => !path.startsWith("Shop/"))).toEqual([]);
});

test("a rename rewrites links outside the project, and reads only the notes that may hold one", async () => {
  const before = {
    Wiki: "[[cart#Rules|it]]",
    Url: "[it](Shop/Nodes/C%61rt.md)",
    Other: "[[Payment]]",
    Fresh: "None yet",
  };
  const vault = smallShop();
  for (const [name, text] of Object.entries(before)) {
    vault.write(`${name}.md`, text);
    utimesSync(join(vault.path, `${name}.md`), 1e9, 1e9);
  }
  const { page, openNote, loaded, command, answer, notesRead } = await obsidianOn(vault, { lag: NEVER });
  await openNote("Fresh.md");
  await page.locator(".markdown-source-view").fill("Just typed: [[Cart]]");
  await openNote("Shop/Nodes/Cart.md");
  await loaded();
  await command("node-rename");
  await answer("Basket");
  await page.locator("dialog").waitFor({ state: "detached" });
  expect(Object.keys(before).map((name) => vault.read(name))).toEqual([
    "[[Basket#Rules|it]]",
    "[it](Shop/Nodes/Basket.md)",
    "[[Payment]]",
    "Just typed: [[Basket]]",
  ]);
  expect(await notesRead()).not.toContain("Other.md");
});

test("a note that is not UTF-8 is refused and left as it is", async () => {
  const vault = smallShop();
  const bytes = Buffer.from(`${note({ type: "epic" })}caf\xe9`, "latin1");
  vault.write("Shop/Nodes/Menu.md", bytes);
  const { page, openNote, loaded, command, notice } = await obsidianOn(vault);
  await openNote("Shop/Nodes/Menu.md");
  await loaded();
  await command("node-priority");
  await choose(page, "P1");
  await notice("is not UTF-8 text");
  expect(readFileSync(join(vault.path, "Shop/Nodes/Menu.md"))).toEqual(bytes);
});

test("a note whose name Obsidian spells otherwise than the disk is one note", async () => {
  const vault = smallShop();
  vault.write("Shop/Nodes/Cafe\u0301 menu.md", note({ id: "n-menu0000", type: "epic" }));
  const [agent, { open, status }] = await Promise.all([connect(vault), obsidianOn(vault)]);
  await open("wbs");
  await agent.call("update_node", { node: "n-menu0000", status: "done" });
  await expect.poll(status).toBe("Shop: 1/4 done");
});

test("a phone works without Node, with a journal of its own that git ignores", async () => {
  const vault = smallShop();
  const before = vault.snapshot();
  const { page, open, command, find, answer, notice } = await obsidianOn(vault, { phone: true });
  const view = await open("wbs");
  await command("go-to-node");
  await find("Checkout");
  await command("node-rename");
  await answer("Till");
  await page.locator("dialog").waitFor({ state: "detached" });
  expect(vault.properties("Cart").parent).toBe("[[Till]]");
  expect(readdirSync(join(vault.path, ".architect"))).toEqual([".gitignore", expect.stringMatching(/^mobile-/)]);

  await page.reload();
  await shows(view, "Till");
  await command("undo");
  await notice("Undid");
  expect(vault.snapshot()).toEqual(before);
});

test("a desktop that emulates a phone works without Node too", async () => {
  const vault = smallShop();
  const { page, open, command } = await obsidianOn(vault, { emulateMobile: true });
  await pickCard(card(await open("wbs"), "Cart"));
  await command("node-priority");
  await choose(page, "P1");
  await expect.poll(() => vault.properties("Cart").priority).toBe("P1");
  expect(await page.evaluate(() => [...window.app.modulesRequired])).toEqual(["obsidian"]);
});

test("an edit that was drawn while it was being written is taken off the screen when the write fails", async () => {
  const vault = smallShop();
  const { page, open, command, notice } = await obsidianOn(vault);
  const view = await open("wbs");
  const write = await page.evaluateHandle(() => {
    const write: { fail?: () => void } = {};
    window.app.vault.process = () => new Promise((_, reject) => (write.fail = () => reject(new Error("Disk full"))));
    return write;
  });
  const before = vault.read("Cart");
  await pickCard(card(view, "Cart"));
  await command("node-status");
  await choose(page, "Done");
  await page.waitForFunction((write) => write.fail, write);
  await pickCard(card(view, "Payment"));
  await expect.poll(() => card(view, "Cart").getAttribute("data-status")).toBe("done");

  await write.evaluate((write) => write.fail!());
  await notice("Disk full");
  await expect.poll(() => card(view, "Cart").getAttribute("data-status")).toBe("todo");
  expect(vault.read("Cart")).toBe(before);
});
