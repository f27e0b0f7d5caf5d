import type { Locator } from "playwright-core";
import { describe, expect, it } from "vitest";
import { connect } from "../support/bridge";
import { choose, HOSTS } from "../support/view-hosts";
import { link, makeVault, shop } from "../support/vault";
import { PHONE } from "./canvas/cards";
import { carry, drag, END, hold, pointOf, START } from "./dragging";

const MARKUP = "<img src=x onerror=alert(1)>";
const MARKUP_FILE = "img src=x onerror=alert(1)";
const story = (parent: string, order: number, more = {}) => ({ type: "story", parent: link(parent), order, ...more });
const plannedShop = () =>
  makeVault(
    shop({
      Beta: { type: "release", order: 0, status: "shipped" },
      MVP: { type: "release", order: 1 },
      Later: { type: "release", order: 2 },
      Store: { type: "epic", order: 1, release: link("MVP") },
      Cart: { type: "feature", parent: link("Store"), order: 1 },
      Totals: story("Cart", 1),
      Rounding: { type: "task", parent: link("Totals"), release: link("MVP") },
      Coupons: story("Cart", 2, { depends_on: link("Totals") }),
      Basket: story("Cart", 3, { status: "done" }),
      Prototype: story("Cart", 4, { status: "done", release: link("Beta") }),
      Search: { type: "feature", parent: link("Store"), order: 2 },
      Filters: story("Search", 1),
      [MARKUP_FILE]: story("Search", 2, { title: `"${MARKUP}"`, release: "none" }),
    }),
  );

function partsOf(view: Locator) {
  const cell = (name: string) => view.getByRole("listbox", { name, exact: true });
  return {
    cell,
    card: (title: string) => view.locator(".va-story:not(.va-drag-preview)", { hasText: title }),
    release: (title: string) => view.locator(".va-release", { hasText: title }),
    lane: (title: string) => view.locator(".va-lane", { hasText: title }),
    expectCards: (name: string, titles: string[]) =>
      expect.poll(() => cell(name).locator(".va-story-title").allTextContents()).toEqual(titles),
    expectReleases: (titles: string[]) =>
      expect.poll(() => view.locator(".va-release-title").allTextContents()).toEqual(titles),
  };
}

describe.each(HOSTS)("the story map in %s", (_, openView) => {
  it("plans by dragging", async () => {
    const vault = plannedShop();
    const { page, view } = await openView(vault, "story-map");
    const { card, cell, release, lane, expectCards, expectReleases } = partsOf(view);
    await expectReleases(["MVP", "Later", "Unplanned"]);
    await expectCards("Search, Unplanned", [MARKUP]);
    expect(await view.locator("img").count()).toBe(0);
    expect(await release("MVP").textContent()).toContain("1/4");

    const before = vault.snapshot();
    await carry(card("Totals"), cell("Cart, Later"));
    await view.locator("[data-drop]").waitFor();
    await page.keyboard.press("Escape");
    await page.mouse.up();
    expect(await view.locator(".va-drag-preview, [data-drop]").count()).toBe(0);
    await view.getByRole("button", { name: "Filter" }).click();
    await choose(page, "Show shipped work");
    await drag(card("Totals"), cell("Cart, Beta"), END);
    await page.getByText("Beta is shipped, so it takes no unfinished work.").waitFor();
    expect(vault.snapshot()).toEqual(before);

    await drag(card("Totals"), cell("Cart, Later"));
    await expectCards("Cart, Later", ["Totals"]);
    await expectCards("Cart, MVP", ["Coupons", "Basket"]);
    expect(vault.properties("Totals")).toMatchObject({ release: "[[Later]]", parent: "[[Cart]]", order: 1 });
    expect(vault.properties("Rounding").release).toBeUndefined();
    await card("Coupons").getByRole("img", { name: "Depends on Totals" }).waitFor();

    await drag(card("Filters"), card("Basket"), START);
    await expectCards("Cart, MVP", ["Coupons", "Filters", "Basket"]);
    expect(vault.properties("Filters")).toMatchObject({ parent: "[[Cart]]", order: 2.5 });
    await drag(card("Filters"), cell("Cart, Unplanned"));
    await expect.poll(() => vault.properties("Filters").release).toBe("none");

    await drag(release("Later"), release("MVP"), START);
    await expectReleases(["Beta", "Later", "MVP", "Unplanned"]);
    expect(vault.properties("Later").order).toBe(0.5);
    expect(await view.locator(".va-story-late").count()).toBe(0);
    await drag(lane("Search"), lane("Cart"), START);
    await expect.poll(() => view.locator(".va-lane-title").allTextContents()).toEqual(["Store", "Search", "Cart"]);
    await drag(lane("Search"), release("Later"));
    await expect.poll(() => vault.properties("Search")).toMatchObject({ order: 0, release: "[[Later]]" });

    await view.getByRole("button", { name: "Classic layout" }).click();
    await view.locator(".va-story-side .va-release").first().waitFor();
    await drag(card("Coupons"), cell("Search, Later"));
    await expectCards("Search, Later", ["Coupons"]);
    expect(vault.properties("Coupons").parent).toBe("[[Search]]");
  });

  it("plans from the keyboard and the menus", async () => {
    const vault = plannedShop();
    const { page, view } = await openView(vault, "story-map");
    const { card, release, expectCards, expectReleases } = partsOf(view);
    const dialog = page.getByRole("dialog");
    const answer = async (label: string, text: string) => {
      await dialog.getByLabel(label, { exact: true }).fill(text);
      await page.keyboard.press("Enter");
    };
    await card("Filters").click();
    await page.keyboard.press("ArrowUp");
    await expect.poll(() => view.getByRole("option", { selected: true }).textContent()).toMatch(/Basket|Totals/);
    await card("Totals").click();
    await page.keyboard.press("Alt+ArrowDown");
    await expectCards("Cart, MVP", ["Coupons", "Totals", "Basket"]);
    await page.keyboard.press("Alt+ArrowRight");
    await expectCards("Cart, Later", ["Totals"]);
    await page.keyboard.press("Alt+ArrowDown");
    await expectCards("Search, Later", ["Totals"]);
    expect(vault.properties("Totals")).toMatchObject({ parent: "[[Search]]", release: "[[Later]]" });
    await page.keyboard.press("+");
    await answer("Title", "Synonyms");
    await expectCards("Search, Later", ["Totals", "Synonyms"]);
    expect(vault.properties("Synonyms")).toMatchObject({ type: "story", parent: "[[Search]]", release: "[[Later]]" });
    await page.keyboard.press("ContextMenu");
    await choose(page, "Move down");
    await expectCards("Search, Later", ["Synonyms", "Totals"]);

    await view.getByRole("button", { name: "Add release" }).click();
    await answer("Name", "later");
    await dialog.getByText("There already is a release named Later.").waitFor();
    await answer("Name", "Autumn");
    await view.getByRole("button", { name: "Menu of Autumn" }).click();
    await choose(page, "Move earlier");
    await expectReleases(["MVP", "Autumn", "Later", "Unplanned"]);
    await release("Later").click({ button: "right" });
    await choose(page, "Rename or edit…");
    await dialog.getByLabel("Date").fill("2027-12-01");
    await answer("Name", "Winter");
    await expectReleases(["MVP", "Autumn", "Winter", "Unplanned"]);
    await expect.poll(() => vault.properties("Totals").release).toBe("[[Winter]]");
    expect(vault.read("Winter")).toMatch(/^date: "?2027-12-01/m);

    await view.getByRole("button", { name: "Menu of MVP" }).click();
    await choose(page, "Ship…");
    await dialog.getByText("2 open tasks will move to Autumn").waitFor();
    await dialog.getByRole("button", { name: "Ship" }).click();
    await expectReleases(["Autumn", "Winter", "Unplanned"]);
    await expectCards("Cart, Autumn", ["Coupons"]);
    await expect.poll(() => vault.has("Shop/Archive/Basket.md")).toBe(true);
  });

  it("draws only what shows of a long lane, and stays put when an agent works", async () => {
    const stories = Array.from({ length: 300 }, (_, at) => [`Story ${at}`, story("Store", at)]);
    const vault = makeVault(shop({ Store: { type: "epic" }, ...Object.fromEntries(stories) }));
    const [{ page, view }, agent] = await Promise.all([openView(vault, "story-map"), connect(vault)]);
    const { card } = partsOf(view);
    await card("Story 0").click();
    expect(await view.locator(".va-story").count()).toBeLessThan(120);
    await page.mouse.wheel(0, 100_000);
    await card("Story 299").waitFor();
    await expect
      .poll(() =>
        card("Story 299")
          .boundingBox()
          .then((box) => box!.y),
      )
      .toBeLessThan(800);

    await agent.call("start_task", { node: "Story 299", agent: "codex" });
    await card("Story 299").getByText("codex").waitFor();
    expect(await card("Story 0").count()).toBe(0);

    // Obsidian hides a tab that is not in front.
    for (const display of ["none", ""]) {
      await view.evaluate((element, display) => {
        element.style.display = display;
        return new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
      }, display);
    }
    expect(await card("Story 299").count()).toBe(1);

    for (const title of ["Story 150", "Story 299"]) {
      await view.getByRole("searchbox").fill(title);
      await page.keyboard.press("Enter");
      await page.keyboard.press("/");
      await page.keyboard.press("Escape");
      await view.getByRole("option", { name: title, selected: true }).waitFor();
    }

    // Holding a card at the top edge scrolls, and the drag outlives the card's element.
    const top = await pointOf(view.locator(".va-story-top"), START);
    await carry(card("Story 299"), card("Story 298"));
    await page.mouse.move(top.x, top.y - 6);
    await card("Story 299").waitFor({ state: "detached" });
    // Rows are drawn a frame after the scrolling stops, and cards have gaps between them.
    let nudge = 0;
    await expect
      .poll(async () => {
        await page.mouse.move(top.x + (nudge % 2), top.y + 300 + 7 * (nudge++ % 20));
        await page.evaluate(
          () => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))),
        );
        return view.locator("[data-card][data-drop]").count();
      })
      .toBe(1);
    await page.mouse.up();
    await expect.poll(() => vault.properties("Story 299").order).toBeLessThan(290);
  });

  it("works by touch on a phone, from an empty project on", async () => {
    const vault = makeVault(shop({ MVP: { type: "release" } }));
    const { page, view } = await openView(vault, "story-map", PHONE);
    const { card, cell, expectCards } = partsOf(view);
    const add = async (button: string, title: string) => {
      await view.getByRole("button", { name: button }).tap();
      await page.getByRole("dialog").getByLabel("Title").fill(title);
      await page.getByRole("dialog").getByRole("button", { name: "Add" }).tap();
      await page.getByRole("dialog").waitFor({ state: "detached" });
    };
    await add("Add the first epic", "Store");
    await add("Add story to Store, MVP", "Totals");
    await expectCards("Store, MVP", ["Totals"]);
    await add("Add story to Store, MVP", "Coupons");
    await hold(card("Totals"), card("Coupons"), END);
    await expectCards("Store, MVP", ["Coupons", "Totals"]);
    await hold(card("Totals"));
    await choose(page, "Set release…");
    await choose(page, "Unplanned");
    await cell("Store, Unplanned").getByText("Totals").waitFor();
    expect(vault.properties("Totals")).toMatchObject({ release: "none", order: 3 });
  });
});
