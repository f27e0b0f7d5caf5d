import type { Locator } from "playwright-core";
import { describe, expect, it } from "vitest";
import { connect } from "../support/bridge";
import { choose, HOSTS } from "../support/view-hosts";
import { link, makeVault, shop } from "../support/vault";
import { PHONE } from "./canvas/cards";
import { drag, hold, START } from "./dragging";

const MARKUP = "<img src=x onerror=alert(1)> **b** $x$";
const MARKUP_FILE = "img src=x onerror=alert(1) b $x$";
const NOTES = `## Done when\n- [x] Sums are **exact**\n- [ ] ${MARKUP} ![a](b.png) [c](javascript:alert(1))\n\n## Log\n- started`;
const smallShop = () =>
  makeVault(
    shop({
      Store: { type: "epic", order: 1 },
      Cart: { parent: link("Store"), order: 1 },
      Totals: { parent: link("Cart"), body: NOTES },
      Admin: { type: "epic", order: 2 },
      [MARKUP_FILE]: { parent: link("Admin"), title: `"${MARKUP}"` },
    }),
  );

function partsOf(view: Locator) {
  const label = (title: string) => view.locator("svg .va-branch", { hasText: title });
  return {
    label,
    circle: (title: string) => view.locator(".markmap-node", { hasText: title }).locator("> circle"),
    /** Waits for the end of its animation too. */
    still: (title: string) =>
      label(title)
        .hover()
        .then(() => label(title)),
    expectTitles: (titles: string[]) =>
      expect
        .poll(async () => (await view.locator(".va-branch-title").allTextContents()).sort())
        .toEqual([...titles].sort()),
  };
}

describe.each(HOSTS)("the mind map in %s", (_, openView) => {
  it("shows titles as typed, unfolds a note's lists, and follows an agent", async () => {
    const vault = smallShop();
    const [{ page, view }, agent] = await Promise.all([openView(vault, "mind-map"), connect(vault)]);
    const { label, circle, still, expectTitles } = partsOf(view);
    await expectTitles(["Shop", "Store", "Cart", "Totals", "Admin", MARKUP]);
    await circle("Totals").click();
    await expect
      .poll(async () => (await view.locator(".va-outline-item").allTextContents()).sort())
      .toEqual([
        "Done when",
        "☐ <img src=x onerror=alert(1)> b $x$ ![a](b.png) [c](javascript:alert(1))",
        "☑ Sums are exact",
      ]);
    expect(await view.locator("svg :is(img, a, script)").count()).toBe(0);

    await circle("Cart").click();
    await expectTitles(["Shop", "Store", "Cart", "Admin", MARKUP]);
    await (await still("Admin")).click();
    const element = await label("Admin").elementHandle();
    const transform = () => view.locator(".va-mind-frame > svg > g").getAttribute("transform");
    const before = await transform();
    await page.mouse.wheel(0, 40);
    await expect.poll(transform).not.toBe(before);
    const panned = await transform();
    await agent.call("build_hierarchy", { parent: "Store", outline: "- Search" });
    await agent.call("start_task", { node: "Search", agent: "codex" });
    await label("Search").getByText("codex").waitFor();
    await expectTitles(["Shop", "Store", "Cart", "Search", "Admin", MARKUP]);
    expect(await element!.evaluate((each) => each.isConnected && each.ariaSelected)).toBe("true");
    expect(await transform()).toBe(panned);
  });

  it("moves by dragging, and edits, folds and focuses from the keyboard", async () => {
    const vault = smallShop();
    const { page, view } = await openView(vault, "mind-map");
    const { label, still, expectTitles } = partsOf(view);
    await drag(await still("Cart"), label("Admin"));
    await expect.poll(() => vault.properties("Cart").parent).toBe("[[Admin]]");
    await label("Admin").getByText("0/2").waitFor();
    await still("Totals");
    await drag(await still("Cart"), label("Totals"));
    await page.getByText("can't be moved under itself").waitFor();

    await label("Admin").click();
    await page.keyboard.press("ArrowLeft");
    await expectTitles(["Shop", "Store", "Admin"]);
    await page.keyboard.press("ArrowUp");
    await page.keyboard.press("Insert");
    await page.getByRole("dialog").getByLabel("Title").fill("Search");
    await page.keyboard.press("Enter");
    await expectTitles(["Shop", "Store", "Search", "Admin"]);
    expect(vault.properties("Search").parent).toBe("[[Store]]");
    await page.getByRole("dialog").waitFor({ state: "detached" });
    await page.keyboard.press("f");
    await expectTitles(["Store", "Search"]);
    await page.keyboard.press("Escape");
    await expectTitles(["Shop", "Store", "Search", "Admin"]);
  });

  it("reorders siblings by dragging, by keys and from the menu", async () => {
    const tasks = ["Store", "Admin", "Help"];
    const vault = makeVault(shop(Object.fromEntries(tasks.map((title, order) => [title, { type: "task", order }]))));
    const { page, view } = await openView(vault, "mind-map", { reducedMotion: "reduce" });
    const { label, still } = partsOf(view);
    const topOf = async (title: string) => (await label(title).boundingBox())!.y;
    const expectOrder = async (...titles: string[]) => {
      const isInOrder = async () =>
        (await Promise.all(titles.map(topOf))).every((y, at, tops) => !at || y > tops[at - 1]);
      await expect.poll(isInOrder, { message: titles.join() }).toBe(true);
      expect(titles.toSorted((a, b) => vault.properties(a).order - vault.properties(b).order)).toEqual(titles);
    };
    await drag(await still("Help"), label("Store"), START);
    await expectOrder("Help", "Store", "Admin");
    await label("Store").click();
    await page.keyboard.press("Alt+ArrowDown");
    await expectOrder("Help", "Admin", "Store");
    await label("Admin").click({ button: "right" });
    await choose(page, "Move earlier");
    await expectOrder("Admin", "Help", "Store");
    await page.keyboard.press("Alt+ArrowRight");
    await expect.poll(() => vault.properties("Store").parent).toBe("[[Help]]");
    await view.locator(".va-branch[aria-level='3']").waitFor();
    await page.keyboard.press("Alt+ArrowLeft");
    await expect.poll(() => vault.properties("Store").parent).toBeUndefined();
  });

  it("opens a wide plan readable, pages through it, and turns to what is picked in another view", async () => {
    const epics = Array.from({ length: 90 }, (_, at) => [`Epic ${at}.`, { type: "epic", order: at }]);
    const { page, view, open } = await openView(makeVault(shop(Object.fromEntries(epics))), "mind-map");
    const { label, still } = partsOf(view);
    expect((await (await still("Epic 12.")).boundingBox())!.height).toBeGreaterThan(20);
    expect(await view.locator(".va-branch").count()).toBe(27);
    await view.getByRole("tree").press("End");
    await page.keyboard.press("Enter");
    await label("Epic 49.").waitFor();
    await expect
      .poll(async () => (await view.locator(".is-more").allTextContents()).sort())
      .toEqual(["25 before…", "40 more…"]);

    const other = await open("requirements");
    await other.getByRole("tree").press("End");
    await other.getByRole("heading", { name: "What binds Epic 89." }).waitFor();
    await open("mind-map");
    await view.getByRole("treeitem", { name: "Epic 89.", selected: true }).click();
  });

  it("opens in the middle of its frame when it has to unfold to the selection", async () => {
    const vault = makeVault(
      shop({ Store: { type: "epic" }, Cart: { parent: link("Store") }, Totals: { parent: link("Cart") } }),
    );
    const { view, open } = await openView(vault, "requirements", PHONE);
    await view.getByRole("tree").press("End");
    await view.getByRole("heading", { name: "What binds Totals" }).waitFor();
    const { still } = partsOf(await open("mind-map"));
    expect((await (await still("Totals")).boundingBox())!.y).toBeGreaterThan(300);
  });

  it("works by touch on a phone", async () => {
    const vault = makeVault(
      shop({ Store: { type: "epic" }, Cart: { parent: link("Store") }, Admin: { type: "epic" } }),
    );
    const { page, view } = await openView(vault, "mind-map", PHONE);
    const { label, still, expectTitles } = partsOf(view);
    await hold(await still("Cart"), label("Admin"));
    await expect.poll(() => vault.properties("Cart").parent).toBe("[[Admin]]");
    await label("Admin").getByText("0/1").waitFor();
    await hold(await still("Admin"));
    await choose(page, "Focus here");
    await expectTitles(["Admin", "Cart"]);
  });
});
