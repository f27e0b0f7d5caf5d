import { describe, expect, test } from "vitest";
import { VIEWS } from "../../src/views/catalog";
import { cli, connect } from "../support/bridge";
import { link, makeVault, note, shop } from "../support/vault";
import { choose, HOSTS } from "../support/view-hosts";
import { cardIn, dragBetween, outlineIn, pickCard, spotOn, under } from "./canvas/cards";

const plan = () =>
  makeVault({
    ...shop({
      Sales: { type: "epic", order: 1 },
      Cart: under("Sales", 1, { type: "feature" }),
      Payment: under("Sales", 2, { type: "feature" }),
      Stock: { type: "epic", order: 2 },
      Shelves: under("Stock", 1, { type: "feature" }),
      Help: { type: "epic", order: 3 },
    }),
    "Shop/Requirements/Cents.md": note({ type: "requirement", applies_to: link("Cart") }, "Whole cents.\n"),
    "Shop/Docs/Guide.md": note({ type: "doc", attached_to: link("Payment") }, "How we pay.\n"),
  });
const WHOLE = "Shop -Sales --Cart --Payment -Stock --Shelves -Help";

describe.each(HOSTS)("undo in %s", (host, openView) => {
  test("what a change did besides is said with Undo, and the keys take back only the person's own", async () => {
    const vault = plan();
    const [agent, { page, view, open }] = await Promise.all([connect(vault), openView(vault, "wbs")]);
    const card = cardIn(view);
    const shows = (outline: string) => expect.poll(() => outlineIn(view)).toBe(outline);
    const notice = (hasText: RegExp) => page.locator(".notice", { hasText });
    const confirm = (name: string) => page.getByRole("dialog").getByRole("button", { name }).click();
    const before = vault.snapshot();

    await pickCard(card("Cart"));
    await pickCard(card("Payment"), { modifiers: ["ControlOrMeta"] });
    await page.keyboard.press("Delete");
    await confirm("Delete");
    const deleted = notice(/^Deleted 2 notes(?=[^]*Retired.*Cents)(?=[^]*to nothing.*Guide)(?=[^]*as a task: Sales)/);
    await deleted.getByRole("button", { name: "Undo" }).click();
    await shows(WHOLE);
    await expect.poll(() => vault.snapshot()).toEqual(before);

    await pickCard(card("Cart"));
    await pickCard(card("Payment"), { modifiers: ["ControlOrMeta"] });
    await dragBetween(page, await spotOn(card("Cart")), await spotOn(card("Help")));
    const moved = notice(/^Moved 2 nodes under Help[^]*as a task: Sales/);
    const colors = await moved.getByRole("button").evaluate((button) => ({
      button: getComputedStyle(button).color,
      text: getComputedStyle(document.body).color,
    }));
    expect(colors.button).toBe(colors.text);
    await page.keyboard.press("ControlOrMeta+z");
    await shows(WHOLE);
    await notice(/^Undid: moved 2 nodes/).waitFor();
    expect(await moved.count()).toBe(0);

    await pickCard(card("Stock"));
    await page.keyboard.press("Alt+ArrowDown");
    await confirm("Move");
    await notice(/^Moved Stock under Sales[^]*level story: Shelves/).waitFor();
    await agent.call("update_node", { node: "Help", append: "From the agent." });
    await page.keyboard.press("ControlOrMeta+z");
    await shows(WHOLE);
    await expect
      .poll(() => vault.snapshot())
      .toEqual({ ...before, "Shop/Nodes/Help.md": expect.stringContaining("From the agent.") });

    const inspector = await open("inspector");
    const assignee = inspector.getByRole("textbox", { name: "Assignee" });
    await inspector.locator('[data-property="Level"]').click();
    await choose(page, "Story");
    await notice(/^Updated Stock[^]*level task: Shelves/).waitFor();
    await assignee.pressSequentially("x");
    await page.keyboard.press("ControlOrMeta+z");
    await expect.poll(() => assignee.inputValue()).toBe("");
    await page.keyboard.press("Escape");
    const levelIs = (type: string, message?: string) =>
      expect.poll(() => vault.properties("Stock").type, { message }).toBe(type);
    await levelIs("story");
    await inspector.getByRole("button", { name: "More" }).click();
    await choose(page, "Undo");
    await notice(/^Undid: updated Stock/).waitFor();
    await levelIs("epic");

    // The views are the same in both hosts, and Obsidian's stand-in is slow to open them.
    for (const { type } of VIEWS.filter(({ inSidebar }) => !inSidebar).slice(host === "serve" ? 0 : -1)) {
      await (await open(type)).getByRole("button", { name: "Redo", exact: true }).first().press("Enter");
      await levelIs("story", type);
      await page.evaluate(() => (document.activeElement as HTMLElement).blur());
      await page.keyboard.press("ControlOrMeta+z");
      await levelIs("epic", type);
    }
    await page.keyboard.press("ControlOrMeta+Shift+z");
    await levelIs("story");
  });

  test("a row of Changes opens to its before and after, and a command's is marked", async () => {
    const vault = plan();
    cli(vault, ["call", "update_node", '{"node": "Help", "priority": "P1"}']);
    const { page, view } = await openView(vault, "activity");
    await view.getByText("by command").waitFor();
    cli(vault, ["call", "update_node", '{"node": "Help", "priority": "P3", "title": "Manual"}']);
    const row = view.locator(".va-change.is-new");
    await row.getByRole("button", { name: "Before and after" }).click();
    await row.getByText("Nodes/Help.md → Nodes/Manual.md").waitFor();
    await expect
      .poll(() => row.locator("del, ins").allTextContents())
      .toEqual(["former_names:\n  - Help\n", "priority: P1\n", "priority: P3\n"]);

    await row.getByRole("button", { name: "Undo" }).press("Enter");
    await view.locator(".is-undone").waitFor();
    // The button that had the focus is gone.
    expect(await view.locator(".is-undone:focus").count()).toBe(1);
    await page.keyboard.press("Control+y");
    await expect.poll(() => vault.has("Shop/Nodes/Manual.md")).toBe(true);
  });
});
