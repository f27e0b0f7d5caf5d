import { expect, test } from "vitest";
import { VIEWS } from "../../src/views/catalog";
import { connect } from "../support/bridge";
import { note } from "../support/vault";
import { lacks, obsidianOn, shows, smallShop } from "./support";

const block = (text: string) => `\n\`\`\`vault-architect\n${text}\n\`\`\`\n`;

test("an inserted block shows a live subtree, and survives a rename and a restart", async () => {
  const vault = smallShop().writeAll({ "Meeting.md": "" });
  const [agent, { page, openNote, command, find, restart }] = await Promise.all([connect(vault), obsidianOn(vault)]);
  const view = page.locator(".va-embed .va-view");
  await openNote("Meeting.md");
  await command("embed");
  await find("Checkout");
  await shows(view, "Cart");
  await lacks(view, "Catalogue");
  expect(vault.read("Meeting.md")).toBe(block("node: Checkout (n-checkout)"));
  expect(await view.locator(".va-toolbar").count()).toBe(0);

  await agent.call("update_node", { node: "Checkout", title: "Till" });
  await shows(view, "Till");
  await restart();
  await shows(view, "Till");
  await agent.call("delete_node", { node: "Till", subtree: true });
  await page
    .locator(".va-embed")
    .getByText(/^No node "Checkout.*" in Shop\./)
    .waitFor();
  await agent.call("undo_change");
  await shows(view, "Cart");
});

test("a block is read as people type it, in any view that can show a subtree", async () => {
  const views = VIEWS.filter(({ focusable }) => focusable);
  const blocks = views.map(({ title }) => block(`View: ${title}\nnode: "[[Checkout|it]]"\nheight: 300px`));
  const vault = smallShop().writeAll({ "All.md": blocks.join("") });
  vault.write("Shop/Nodes/Checkout.md", vault.read("Checkout") + block(""));
  const { page, openNote } = await obsidianOn(vault);
  await openNote("All.md");
  for (const { type } of views) expect((await page.locator(`.va-embed > .va-${type}`).boundingBox())?.height).toBe(300);

  await openNote("Shop/Nodes/Checkout.md");
  await expect.poll(() => page.locator(".va-embed").count()).toBe(1);
  await shows(page.locator(".va-embed"), "Payment");
  await lacks(page.locator(".va-embed"), "Catalogue");
});

test("a block that can't be shown says why", async () => {
  const cases = {
    "[[Cart]]": 'Several projects fit. Add a line such as "project: Blog".',
    "project: Zoo": 'There is no project "Zoo".',
    "project: Shop\nnode: <img src=x>": 'No node "<img src=x>" in Shop.',
    "view: gantt": "Its view is one of: wbs, ",
    "height: tall": "The height is a number of pixels",
    "node: Cart\ndepth: 2": '"depth: 2" is not understood.',
  };
  const vault = smallShop().writeAll({
    "Blog/Blog.md": note({ type: "project", architect: 1 }),
    "Blog/Cart.md": note({ type: "epic" }),
    "All.md": Object.keys(cases).map(block).join(""),
  });
  const { page, openNote } = await obsidianOn(vault);
  await openNote("All.md");
  const messages = () => page.locator(".va-embed .va-error").allInnerTexts();
  await expect.poll(messages).toEqual(Object.values(cases).map((text) => expect.stringContaining(text)));
});
