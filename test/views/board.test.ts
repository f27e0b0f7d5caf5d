import { describe, expect, test } from "vitest";
import { CART, checkedShop } from "../checks/checked-shop";
import { connect } from "../support/bridge";
import { choose, HOSTS } from "../support/view-hosts";
import { link, makeVault, note, shop } from "../support/vault";
import { under } from "./canvas/cards";
import { carry, drag, hold } from "./dragging";

const LONG =
  "Receipts by mail for customers who paid with a gift card, a voucher or store credit, in their own language";

describe.each(HOSTS)("the board in %s", (_, openView) => {
  test("moves cards through the life cycle by mouse, key, menu and touch", async () => {
    const vault = makeVault({
      ...shop({
        Sales: { type: "epic", order: 1 },
        Cart: under("Sales", 1),
        Tax: under("Sales", 2, { status: "in-review" }),
        [LONG]: under("Sales", 3),
        Logo: under("Sales", 4, { status: "done" }),
        Stock: { type: "epic", order: 2 },
        Shelves: under("Stock", 1, { assignee: "ann", release: link("v1") }),
      }),
      "Shop/Releases/v1.md": note({ type: "release" }),
    });
    const [agent, { page, view }] = await Promise.all([connect(vault), openView(vault, "board", { hasTouch: true })]);
    const card = (name: string) => view.getByRole("option", { name });
    const list = (name: string) => view.getByRole("listbox", { name, exact: true });
    const cell = (name: string) => list(name).locator("..");
    const arrives = (title: string, name: string) =>
      list(name).getByRole("option", { name: title }).waitFor({ state: "attached" });
    const reply = async (words: string) => {
      await page.getByRole("dialog").getByRole("textbox").fill(words);
      await page.keyboard.press("Control+Enter");
      await page.getByRole("dialog").waitFor({ state: "detached" });
    };
    const useLanes = async (title: string) => {
      await view.getByRole("button", { name: "Lanes" }).click();
      await choose(page, title);
    };
    const cutOff = card(LONG).locator(".va-story-title");
    expect(await cutOff.evaluate((title) => title.scrollHeight - title.clientHeight)).toBe(0);

    await drag(card("Cart"), cell("Blocked"));
    await reply("Which currency?");
    await arrives("Cart", "Blocked");
    expect(vault.properties("Cart").blocked_reason).toBe("Which currency?");
    await hold(card("Tax"), cell("To do"));
    await reply("Round it.");
    await arrives("Tax", "To do");
    expect(vault.read("Tax")).toContain("sent back: Round it.");

    await carry(card("Logo"), cell("Blocked"));
    await view.locator("[data-drop=refused]").waitFor();
    await page.mouse.up();
    await page.locator(".notice", { hasText: "is done, so there is nothing to block" }).waitFor();
    expect(vault.properties("Logo").status).toBe("done");

    await card("Cart").click({ button: "right" });
    await choose(page, "Set status…");
    await choose(page, "To do");
    await reply("Euros.");
    await arrives("Cart", "To do");
    expect(vault.read("Cart")).toContain("answered: Euros.");
    await card("Cart").click();
    await page.keyboard.press("Alt+ArrowRight");
    await arrives("Cart", "In progress");
    await agent.call("complete_task", { node: LONG, summary: "Built." });
    await arrives(LONG, "Done");
    await agent.call("complete_task", { node: "Shelves", summary: "Built." });
    await arrives("Shelves", "Done");
    expect(await list("Done").locator(".va-story-title").last().textContent()).toBe("Logo");
    await agent.call("undo_change");

    await useLanes("Lanes by release");
    await card("Cart").click();
    await page.keyboard.press("Alt+ArrowUp");
    await arrives("Cart", "v1, In progress");
    await useLanes("Lanes by assignee");
    await drag(card("Tax"), cell("ann, In progress"));
    await arrives("Tax", "ann, In progress");
    expect(vault.properties("Tax")).toMatchObject({ status: "in-progress", assignee: "ann" });
    await useLanes("Lanes by epic");
    await drag(card("Shelves"), cell("Sales, To do"));
    await page.locator(".notice", { hasText: "Shelves stays in its lane" }).waitFor();

    await view.getByRole("button", { name: /^Stock/ }).click();
    await card("Shelves").waitFor({ state: "detached" });
    await view.getByRole("button", { name: "Filter" }).click();
    await choose(page, "Show finished work");
    const titles = () => view.locator(".va-story-title").allTextContents();
    await view.getByRole("searchbox").fill("sales");
    await expect.poll(titles).toEqual(["Cart", "Tax"]);
    await view.getByRole("searchbox").fill("shelves");
    await expect.poll(titles).toEqual(["Shelves"]);
  });

  test("marks work whose checks were not verified, and asks before accepting it", async () => {
    const { vault, agent, statusOf } = checkedShop({ isTrusted: false });
    const { call } = await agent();
    await call("complete_task", { ...CART, review: true });
    const { page, view } = await openView(vault, "board");
    const card = view.getByRole("option", { name: "Cart" });
    const question = page.getByRole("dialog", { name: "Accept anyway?" });
    await card.getByRole("img", { name: "Not verified" }).waitFor();
    await drag(card, view.getByRole("listbox", { name: "Done", exact: true }).locator(".."));
    await question.getByText("Not verified: Cart").waitFor();
    await question.getByRole("button", { name: "Cancel" }).click();
    expect(statusOf("Cart")).toBe("in-review");

    await card.click({ button: "right" });
    await choose(page, "Set status…");
    await choose(page, "Done");
    await question.getByRole("button", { name: "Accept anyway" }).click();
    await expect.poll(() => statusOf("Cart")).toBe("done");
    await card.getByRole("img", { name: "Not verified" }).waitFor({ state: "detached" });
    await page.keyboard.press("ControlOrMeta+z");
    await card.getByRole("img", { name: "Not verified" }).waitFor();
  });
});
