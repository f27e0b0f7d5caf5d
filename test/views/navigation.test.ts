import type { Locator } from "playwright-core";
import { describe, expect, test } from "vitest";
import { makeVault, note, shop } from "../support/vault";
import { choose, HOSTS } from "../support/view-hosts";
import { cardIn, outlineIn, under } from "./canvas/cards";

const LONG =
  "Reconcile WAREHOUSE MOVEMENTS with the accounting system whenever a supplier's delivery note arrives late";

/** Whether all of an element is on the screen, and not covered. */
function isInSight(element: Locator) {
  return element.evaluate((element) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    const hits = [document.elementFromPoint(left + 3, top + 3), document.elementFromPoint(right - 3, bottom - 3)];
    return hits.every((hit) => element.contains(hit));
  });
}

describe.each(HOSTS)("in %s", (_, openView) => {
  test("long titles are whole, finished work stays hidden in a search, and each project has its own", async () => {
    const vault = makeVault({
      ...shop({
        [`${LONG} at night`]: { type: "epic", order: 1 },
        [LONG]: under(`${LONG} at night`, 1, {
          type: "story",
          id: "n-7db3f9q2",
          source: "backlog/task-569 2026-08-03",
          body: "- id: BACK-569",
        }),
        "Old db": under(`${LONG} at night`, 2, { type: "story", status: "done" }),
        "New db": under(`${LONG} at night`, 3, { type: "story" }),
      }),
      "Zoo/Zoo.md": note({ type: "project", architect: 1 }),
      "Zoo/Nodes/Cages.md": note({ type: "story" }),
    });
    const { page, open } = await openView(vault, "wbs");
    for (const type of ["wbs", "blocks", "story-map", "board"]) {
      const view = await open(type);
      const titles = view.locator(".va-box-title, .va-story-title, .va-lane-title");
      await view.getByTitle(LONG, { exact: true }).waitFor();
      const cut = await titles.evaluateAll(
        (all) => all.filter((each) => each.scrollHeight > each.clientHeight + 1).length,
      );
      expect(cut, type).toBe(0);

      const stories = view.locator(":is(.va-box[data-status]:not([aria-expanded]), .va-story) [class$=-title]");
      const shows = (...expected: string[]) =>
        expect.poll(() => stories.allTextContents(), { message: type }).toEqual(expected);
      const switchTo = async (project: string) => {
        await view.locator(".va-project").click();
        await choose(page, project);
      };
      await view.getByRole("button", { name: "Filter" }).click();
      await choose(page, "Show finished work");
      await view.getByRole("searchbox").fill("BACK-569");
      await shows(LONG);
      await view.getByRole("searchbox").fill("db");
      await shows("New db");
      await switchTo("Zoo");
      await shows("Cages");
      await switchTo("Shop");
      await shows("New db");
      await view.getByRole("searchbox").fill("old");
      await view.getByRole("button", { name: "Show finished work" }).click();
      await shows("Old db");
    }
  });

  test("what is added comes into view: under a fold, a search or a filter, or off the screen", async () => {
    const stories = Array.from({ length: 20 }, (_, at) => [`Story ${at}`, under("Sales", at, { type: "story" })]);
    const releases = Array.from({ length: 8 }, (_, at) => [`R${at}`, { type: "release", order: at }]);
    const vault = makeVault(shop({ Sales: { type: "epic" }, ...Object.fromEntries([...stories, ...releases]) }));
    const { page, open } = await openView(vault, "blocks", { reducedMotion: "reduce" });
    const submit = async (title: string, added: Locator) => {
      await page.getByRole("dialog").getByRole("textbox").first().fill(title);
      await page.keyboard.press("ControlOrMeta+Enter");
      await expect.poll(() => isInSight(added.filter({ hasText: title })), { message: title }).toBe(true);
    };
    const addChild = async (parent: Locator, title: string, added: Locator) => {
      await parent.click({ button: "right" });
      await choose(page, "Add child…");
      await submit(title, added);
    };

    let view = await open("blocks");
    await cardIn(view)("Sales").locator("[data-part=fold]").click();
    await expect.poll(() => outlineIn(view)).toBe("Shop -Sales");
    await addChild(cardIn(view)("Sales"), "Coupons", view.locator(".va-box-title"));
    await view.getByRole("button", { name: "Filter" }).click();
    await choose(page, "Status…");
    await choose(page, "To do");
    await view.getByRole("searchbox").fill("coupons");
    await addChild(cardIn(view)("Coupons"), "Expiry", view.locator(".va-box-title"));

    view = await open("mind-map");
    await view.getByRole("searchbox").fill("sales");
    await addChild(view.locator(".va-branch", { hasText: "Sales" }), "Refunds", view.locator(".va-branch-title"));

    view = await open("story-map");
    await view.getByRole("button", { name: "Add release" }).click();
    await submit("Winter", view.locator(".va-release-title"));
    await view.getByRole("button", { name: "Fold Sales" }).click();
    await view.getByRole("searchbox").fill("coupons");
    await addChild(view.getByRole("heading", { name: "Sales" }), "Receipts", view.locator(".va-story-title"));

    view = await open("board");
    await view.getByRole("searchbox").fill("expiry");
    await addChild(view.getByRole("option"), "Reminders", view.locator(".va-story-title"));

    view = await open("requirements");
    await view.getByRole("searchbox").fill("sales");
    await addChild(view.locator(".va-scope-title", { hasText: "Sales" }), "Vouchers", view.locator(".va-scope-title"));
    await view.getByRole("button", { name: "CON", exact: true }).click();
    await view.getByRole("button", { name: "Add requirement" }).click();
    await page.getByRole("dialog").getByLabel("The rule and its reason").fill("Floats drift.");
    await submit("Prices in cents", view.locator(".va-requirement-title"));
  });
});
