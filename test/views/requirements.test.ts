import type { Locator } from "playwright-core";
import { describe, expect, it } from "vitest";
import { connect } from "../support/bridge";
import { choose, HOSTS } from "../support/view-hosts";
import { link, makeVault, shop } from "../support/vault";
import { PHONE } from "./canvas/cards";
import { drag, hold } from "./dragging";

const MARKUP = "<img src=x onerror=alert(1)>";
const MARKUP_FILE = "img src=x onerror=alert(1)";
const rule = (kind: string, body: string, more = {}) => ({ type: "requirement", kind, body, ...more });
const ruledShop = () =>
  makeVault(
    shop({
      Store: { type: "epic", order: 1 },
      Cart: { parent: link("Store"), order: 1 },
      Totals: { parent: link("Cart"), order: 1, status: "done" },
      Coupons: { parent: link("Cart"), order: 2 },
      Search: { parent: link("Store"), order: 2 },
      Admin: { type: "epic", order: 2 },
      Postgres: rule("SAR", "All data is in Postgres."),
      Redis: rule("SAR", "Carts are in Redis.", { applies_to: link("Cart"), supersedes: link("Postgres") }),
      Cents: rule("CON", "Prices are whole cents.", { applies_to: [link("Store"), link("Admin")] }),
      [MARKUP_FILE]: rule("NFR", MARKUP, { title: `"${MARKUP}"`, applies_to: link("Search"), status: "proposed" }),
    }),
  );

const partsOf = (view: Locator) => ({
  node: (title: string) =>
    view.getByRole("treeitem").filter({ has: view.page().locator(`.va-scope-title:text-is("${title}")`) }),
  card: (title: string) =>
    view.locator(".va-requirement:not(.va-drag-preview) .va-requirement-title", { hasText: title }),
  expectTexts: (selector: string, texts: string[]) =>
    expect.poll(() => view.locator(selector).allTextContents()).toEqual(texts),
});
const LIST = ".va-requirement-scope > span, .va-requirement-title";

describe.each(HOSTS)("the requirements view in %s", (_, openView) => {
  it("shows what binds a node, and what a requirement reaches", async () => {
    const vault = ruledShop();
    const [{ page, view }, agent] = await Promise.all([openView(vault, "requirements"), connect(vault)]);
    const { node, card, expectTexts } = partsOf(view);
    await card(MARKUP).click();
    await view.getByText("Nothing while it is proposed").waitFor();
    expect(await view.locator("img[onerror]").count()).toBe(0);
    await view.getByRole("button", { name: "Accept" }).click();
    await expectTexts(".is-reached .va-scope-title", ["Search"]);
    expect(vault.properties(MARKUP_FILE).status).toBe("active");

    await node("Totals").click();
    await expectTexts(LIST, ["From Cart", "Redis", "From Store", "Cents", "From the whole project", "Postgres"]);
    await expectTexts(".va-requirement s", ["Postgres"]);
    await card("Postgres").click();
    await expectTexts(".is-reached .va-scope-title", ["Shop", "Store", "Search", "Admin"]);
    expect(await node("Cart").textContent()).toContain("Replaced by Redis");
    await view.getByRole("button", { name: "CON", exact: true }).click();
    await expectTexts(LIST, ["From Store", "Cents"]);

    await agent.call("start_task", { node: "Coupons" });
    await card("Cents").click();
    await page.keyboard.press("F2");
    const dialog = page.getByRole("dialog");
    await dialog.getByLabel("The rule and its reason").fill("Prices are tenths of a cent.");
    vault.edit("Cents", "whole cents", "whole euros");
    await agent.call("update_requirement", { requirement: "Cents", append: "Floats drift." });
    await view.getByText("Floats drift.").first().waitFor();
    await dialog.getByRole("button", { name: "Save" }).click();
    await dialog.getByText("Someone changed the text").waitFor();
    expect(vault.read("Cents")).toContain("whole euros");
    await dialog.getByRole("button", { name: "Save" }).click();
    await expect.poll(() => vault.read("Cents")).toMatch(/tenths of a cent\.\s+Floats drift/);
    expect(vault.properties("Cents").kind).toBe("CON");
    expect(vault.properties("Cents").status).toBeUndefined();

    await expect.poll(() => view.locator(".va-reach dl").textContent()).toMatch(/6 nodes1\/4.*1 to recheckCoupons/);
    await node("Coupons").getByRole("img", { name: "Needs a recheck" }).waitFor();
    await view.getByRole("button", { name: "Still holds" }).click();
    await dialog.getByRole("button", { name: "Confirm" }).click();
    await expectTexts(".va-requirement-recheck", []);
    expect(vault.read("Coupons")).toContain("rechecked against Cents");
  });

  it("adds, moves and overrides by dragging and from the keyboard", async () => {
    const vault = ruledShop();
    const { page, view } = await openView(vault, "requirements");
    const { node, card, expectTexts } = partsOf(view);
    const dialog = page.getByRole("dialog");
    const targetsOf = (name: string) => expect.poll(() => [vault.properties(name).applies_to ?? []].flat());
    await drag(card("Cents").first(), node("Search"));
    await targetsOf("Cents").toEqual(["[[Admin]]", "[[Search]]"]);
    await node("Search").getByText("CON").waitFor();
    await drag(card(MARKUP), node("Shop"));
    await targetsOf(MARKUP_FILE).toEqual([]);

    await node("Store").click();
    for (const key of ["ArrowDown", "ArrowLeft", "ArrowDown"]) await page.keyboard.press(key);
    await expectTexts(".va-scope-title", ["Shop", "Store", "Cart", "Search", "Admin"]);
    await view.getByRole("heading", { name: "What binds Search" }).waitFor();
    await page.keyboard.press("ContextMenu");
    await choose(page, "Add requirement…");
    await dialog.getByLabel("Title").fill("Quick results");
    await dialog.getByLabel("Kind").selectOption("NFR");
    await dialog.getByLabel("The rule and its reason").fill("Within 300 ms.");
    await page.keyboard.press("Control+Enter");
    await card("Quick results").waitFor();
    expect(vault.properties("Quick results").kind).toBe("NFR");
    await targetsOf("Quick results").toEqual(["[[Search]]"]);

    await view.getByRole("listbox").press("End");
    await view.getByRole("option", { name: MARKUP, selected: true }).waitFor();
    await page.keyboard.press("ArrowUp");
    await view.getByRole("option", { name: "Postgres", selected: true }).waitFor();
    await page.keyboard.press("ContextMenu");
    await choose(page, "Override…");
    await dialog.getByLabel("The rule and its reason").fill("The index is in SQLite.");
    await page.keyboard.press("Control+Enter");
    await expectTexts(".va-requirement s", ["Postgres"]);
    expect(vault.properties("Postgres for Search").kind).toBe("SAR");
    await targetsOf("Postgres for Search").toEqual(["[[Search]]"]);
    expect([vault.properties("Postgres for Search").supersedes].flat()).toEqual(["[[Postgres]]"]);

    await card("Quick results").click({ button: "right" });
    await choose(page, "Move to…");
    await page.keyboard.type("adm");
    await page.keyboard.press("Enter");
    await targetsOf("Quick results").toEqual(["[[Admin]]"]);
  });

  it("works by touch on a phone", async () => {
    const vault = ruledShop();
    const { page, view } = await openView(vault, "requirements", PHONE);
    const { node, card } = partsOf(view);
    await node("Totals").tap();
    await hold(card("Redis"), node("Search"));
    await expect.poll(() => [vault.properties("Redis").applies_to].flat()).toEqual(["[[Search]]"]);
    await card("Redis").waitFor({ state: "detached" });
    await hold(card("Cents"));
    await choose(page, "Retire");
    await expect.poll(() => vault.properties("Cents").status).toBe("retired");
  });
});
