import { describe, expect, test } from "vitest";
import { thisMachine } from "../../src/disk/machine";
import { connect } from "../support/bridge";
import { link, makeVault, shop } from "../support/vault";
import { choose, HOSTS } from "../support/view-hosts";
import { cardIn, outlineIn, pickCard, under } from "./canvas/cards";

const plan = () =>
  makeVault(
    shop({
      Sales: { type: "epic" },
      Cart: under("Sales", 1, { id: "n-cart0000", depends_on: [link("Gone")], body: "- [ ] Adds up\n- [ ] Rounds\n" }),
    }),
  );

describe.each(HOSTS)("editing beside an agent in %s", (_, openView) => {
  test("neither side's edit is lost, and a clash is asked about", async () => {
    const vault = plan();
    const [agent, { page, view, open }] = await Promise.all([connect(vault), openView(vault, "wbs")]);
    const card = cardIn(view);
    await pickCard(card("Cart"));
    const inspector = await open("inspector");
    const field = (name: string) => inspector.getByRole("textbox", { name, exact: true });
    const press = (name: string) => inspector.getByRole("button", { name, exact: true }).click();
    const agentSets = (input: object) => agent.call("update_node", { node: "n-cart0000", ...input });
    const clash = () => inspector.getByRole("alert").locator("del, ins").allTextContents();

    await press("Remove Gone");
    await expect.poll(() => vault.properties("Cart").depends_on).toBeUndefined();

    await press("Edit description");
    await field("Description").fill("- [ ] Adds up\n- [ ] Rounds down");
    await field("Assignee").fill("me");
    vault.edit("Cart", "[ ] Adds", "[x] Adds");
    await agentSets({ append: "From the agent.", assignee: "claude" });
    await expect.poll(clash).toEqual(["claude", "me"]);
    await page.keyboard.press("Enter");
    await press("Save");
    await expect.poll(() => vault.read("Cart")).toMatch(/- \[x\] Adds up\n- \[ \] Rounds down\n+From the agent/);
    expect(vault.properties("Cart").assignee).toBe("claude");
    await field("Description").waitFor({ state: "detached" });
    await press("Keep mine");
    await expect.poll(() => vault.properties("Cart").assignee).toBe("me");

    await field("Title").fill("Trolley");
    await agentSets({ title: "Basket" });
    await expect.poll(clash).toEqual(["Basket", "Trolley"]);
    await press("Keep theirs");
    expect(await field("Title").inputValue()).toBe("Basket");

    await pickCard(card("Basket"));
    await page.keyboard.press("F2");
    await view.getByLabel("Title").fill("Trolley");
    await agentSets({ title: "Bag" });
    await card("Bag").waitFor({ state: "attached" });
    await page.keyboard.press("Enter");
    await view.getByRole("alert").getByText('changed the title to "Bag"').waitFor();
    await page.keyboard.press("Enter");
    await card("Trolley").waitFor();

    await press("More");
    await choose(page, "Rename…");
    await page.getByRole("dialog").getByLabel("Title").fill("Crate");
    await agentSets({ title: "Sack" });
    await card("Sack").waitFor({ state: "attached" });
    await page.keyboard.press("Enter");
    await page.getByRole("dialog").getByText('changed the title to "Sack"').waitFor();
    await page.keyboard.press("Escape");
    expect(vault.has("Shop/Nodes/Sack.md")).toBe(true);
  });

  test("while another process holds the lock the view is busy, and each title typed ahead becomes a node", async () => {
    const vault = plan();
    const { page, view } = await openView(vault, "wbs");
    await pickCard(cardIn(view)("Cart"));
    const lock = await thisMachine(vault.path).lock();
    try {
      await page.keyboard.press("Enter");
      await view.getByLabel("Title").waitFor();
      await page.keyboard.type("Payment\n\nTaxx");
      await page.keyboard.press("Backspace");
      await page.keyboard.press("Tab");
      await page.keyboard.type("Tax rates\n");
      expect(await view.getAttribute("aria-busy")).toBe("true");
    } finally {
      lock.release();
    }
    await expect.poll(() => outlineIn(view)).toBe("Shop -Sales --Cart --Payment --Tax ---Tax rates");
    await expect.poll(() => view.getAttribute("aria-busy")).toBe("false");
  });
});
