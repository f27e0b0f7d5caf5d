import { expect, test } from "vitest";
import { NODE_ACTIONS } from "../../src/views/actions/node-action-list";
import { cli } from "../support/bridge";
import { choose } from "../support/view-hosts";
import { link, makeVault, note } from "../support/vault";
import { obsidianOn, shows, smallShop } from "./support";

test("node commands are offered for the open node and for a view's selection, and for nothing else", async () => {
  const vault = smallShop().writeAll({ "Diary.md": "Words" });
  const { page, open, openNote, loaded, command, answer, find, activeFile } = await obsidianOn(vault);
  const offered = () =>
    page.evaluate(() =>
      [...window.app.commands.all.values()].filter((each) => each.checkCallback?.(true)).map(({ id }) => id),
    );
  expect(await offered()).toEqual([]);
  await openNote("Shop/Nodes/Cart.md");
  await loaded();
  expect(await offered()).toEqual(NODE_ACTIONS.map(([id]) => `node-${id}`));
  await command("node-add-child");
  await answer("Quantity field");
  await expect.poll(() => vault.has("Shop/Nodes/Quantity field.md")).toBe(true);
  await expect.poll(() => vault.properties("Quantity field").parent).toBe("[[Cart]]");

  await openNote("Diary.md");
  expect(await offered()).toEqual([]);
  await command("go-to-node");
  await page.locator(".prompt-input").fill("pymt");
  expect(await page.locator(".suggestion-item").allInnerTexts()).toEqual(["Payment\nstory · to do · Checkout"]);
  await page.keyboard.press("Enter");
  await expect.poll(activeFile).toBe("Shop/Nodes/Payment.md");
  // The note's tab comes to the front once it is read, which must not be after the view's does.
  await page.locator('[data-title="Payment"]').waitFor({ state: "attached" });

  await open("wbs");
  await page.waitForFunction(() => window.app.workspace.active?.getViewState().type === "vault-architect-wbs");
  await command("go-to-node");
  await find("Catalogue");
  await command("node-status");
  await choose(page, "Draft");
  await expect.poll(() => vault.properties("Catalogue").status).toBe("draft");
});

test("a project is made, filled and switched to by commands, under the name in the settings", async () => {
  const vault = smallShop();
  const { page, command, answer, find, status, restart, loaded } = await obsidianOn(vault);
  await page.evaluate(() => window.app.openSettings());
  await page.locator(".mod-settings input[type=text]").fill("Release: team");
  await restart();

  await command("new-project");
  await answer("Blog");
  await expect.poll(status).toBe("Blog: 0/0 done");
  for (const [id, title] of [
    ["new-node", "Feed"],
    ["new-release", "First post"],
    ["new-requirement", "Plain text"],
  ]) {
    await command(id);
    if (id === "new-requirement") await page.locator("dialog textarea").fill("No markup.");
    await answer(title);
    await page.locator("dialog").waitFor({ state: "detached" });
  }
  expect(vault.paths("Blog/")).toEqual(
    expect.arrayContaining(["Blog/Nodes/Feed.md", "Blog/Releases/First post.md", "Blog/Requirements/Plain text.md"]),
  );
  expect(cli(vault, ["call", "get_changes", '{"pid":"Blog"}']).stdout).toMatch(/Release team .*Feed/);

  await command("switch-project");
  await find("shop");
  await expect.poll(status).toBe("Shop: 0/3 done");
  await restart();
  await loaded();
  expect(await status()).toBe("Shop: 0/3 done");
});

test("next task, check, repair and undo say what they found or did", async () => {
  const vault = smallShop();
  const { page, command, notice, activeFile, status } = await obsidianOn(vault);
  await command("next-task");
  await notice("Next: Cart");
  await expect.poll(activeFile).toBe("Shop/Nodes/Cart.md");
  await command("validate");
  await notice("Shop has no problems.");
  await command("undo");
  await notice(/^No change of yours is recorded\.$/);

  vault.edit("Cart", "order: 1", "status: done");
  vault.write("Shop/Nodes/Tax.md", note({ type: "story", parent: link("Nowhere") }));
  await expect.poll(status).toBe("Shop: 1/4 done · 1 waiting on you");
  await command("repair");
  await notice(/Made \d repairs?\. Shop has 1 problem\./);
  await page.locator(".va-activity").waitFor();
  expect(vault.properties("Checkout").status).toBe("in-progress");
  await command("undo");
  await notice("Undid: made");
});

test("the file and editor menus act on a note before the plan has been read", async () => {
  const vault = smallShop().writeAll({ "Diary.md": "Words" });
  const { page, openNote } = await obsidianOn(vault);
  await page.evaluate(() => window.app.showFileMenu("Diary.md"));
  expect(await page.locator(".menu-item").count()).toBe(0);
  await page.keyboard.press("Escape");

  await page.evaluate(() => window.app.showFileMenu("Shop/Nodes/Payment.md"));
  for (const title of ["Plan actions…", "Set priority…", "P1"]) await choose(page, title);
  await expect.poll(() => vault.properties("Payment").priority).toBe("P1");

  await openNote("Shop/Nodes/Cart.md");
  await page.evaluate(() => window.app.showEditorMenu());
  await choose(page, "Show in the plan");
  await page.locator(".va-wbs").getByRole("treeitem", { name: /^Cart/, selected: true }).waitFor({ state: "attached" });
});

test("an import takes other names for columns, frees assigned work, and shows its progress", async () => {
  const vault = makeVault({ "Inbox/jira.csv": "Yhteenveto,Key,Status,Assignee\nLomake,K-1,Open,owner" });
  const { page } = await obsidianOn(vault);
  const preview = () => page.getByRole("button", { name: "Preview" }).click();
  await page.evaluate(() => window.app.showFileMenu("Inbox/jira.csv"));
  await choose(page, "Import as a plan…");
  await preview();
  await page.getByRole("alert").getByText("lacks these columns: Summary").waitFor();
  await page.getByLabel("Other names").fill("Yhteenveto=Summary\n");
  await page.getByLabel("Work that is assigned").selectOption("offer");
  await preview();
  await page.getByText("The assignee is taken off 1 node.").waitFor();
  // Holds each write back, so that the progress can be seen.
  await page.evaluate(() => {
    const create = window.app.vault.create.bind(window.app.vault);
    const seen = new Promise((resolve) => Object.assign(window, { resume: resolve }));
    window.app.vault.create = (...args) => seen.then(() => create(...args));
  });
  await page.getByRole("button", { name: "Import", exact: true }).click();
  await page.getByText("Writing notes: 0 of 3").waitFor();
  await page.evaluate("resume()");
  await shows(page.locator(".va-wbs"), "Lomake");
  expect(vault.properties("Lomake").assignee).toBeUndefined();
});

test("a plan in the vault is previewed, imported and exported", async () => {
  const vault = makeVault({
    "Inbox/ROADMAP.md": "\uFEFF# Roadmap\r\n\r\n## Search\r\n- [x] Index\r\n- [ ] Ranking\r\n",
    "Inbox/backlog/tasks/task-1 - Filters.md": note({ id: "task-1", title: "Filters", status: "To Do" }),
    "Inbox/latin.csv": Buffer.from("Summary,Issue key\nCaf\xe9,A-1", "latin1"),
  });
  const { page, command, find, answer, notice, status } = await obsidianOn(vault);
  const confirm = () => page.getByRole("button", { name: "Import", exact: true }).click();
  await command("import");
  await find("latin");
  await notice("Inbox/latin.csv is not UTF-8 text");

  await page.evaluate(() => window.app.showFileMenu("Inbox/ROADMAP.md"));
  await choose(page, "Import as a plan…");
  await answer("Finder");
  expect(await page.locator(".va-import-report").innerText()).toMatch(/the new project Finder[^]*New: 3 nodes/);
  expect(vault.has("Finder")).toBe(false);
  await confirm();
  await shows(page.locator(".va-wbs"), "Ranking");

  await page.evaluate(() => window.app.showFileMenu("Inbox/backlog"));
  await choose(page, "Import as a plan…");
  await page.getByRole("button", { name: "Preview" }).click();
  await confirm();
  await expect.poll(status).toBe("Finder: 1/3 done");

  for (const [format, name] of [
    ["markdown", "Finder export.md"],
    ["csv", "Finder export.csv"],
  ]) {
    await command("export");
    await page.locator("dialog select").selectOption(format);
    await page.getByRole("button", { name: "Export", exact: true }).click();
    await notice(`Saved ${name}`);
    expect(vault.read(name)).toBe(cli(vault, ["export", "--format", format]).stdout);
  }
});

test("a canvas is added from its menu after a preview, and only once", async () => {
  const cards = ["Wish list", "Sharing"].map((text, at) => ({
    id: `${at}`,
    type: "text",
    text,
    x: at * 300,
    y: 0,
    width: 200,
    height: 60,
  }));
  const canvas = JSON.stringify({ nodes: cards, edges: [{ id: "e", fromNode: "0", toNode: "1" }] });
  const vault = smallShop().writeAll({ "Ideas.canvas": canvas });
  const { page, command, notice } = await obsidianOn(vault);
  await page.evaluate(() => window.app.showFileMenu("Ideas.canvas"));
  await choose(page, "Add to the plan…");
  await page.getByRole("button", { name: "Apply", exact: true }).click();
  await notice("Added 2 nodes and 1 dependency.");
  expect(vault.properties("Sharing").depends_on).toEqual(["[[Wish list]]"]);
  await command("apply-canvas");
  await page.getByText("Everything on this canvas is already in the plan.").waitFor();
});
