import type { Locator } from "playwright-core";
import { describe, expect, test } from "vitest";
import { choose, HOSTS } from "../support/view-hosts";
import { makeVault, note, shop } from "../support/vault";
import { under } from "./canvas/cards";

/** The views that show the plan's nodes, and what a node's title is in. */
const TITLES = {
  wbs: ".va-box[data-status] .va-box-title",
  board: ".va-story-title",
  "story-map": ".va-story-title",
  requirements: ".va-scope[data-status] .va-scope-title",
  blocks: ".va-box[data-status] .va-box-title",
  "mind-map": ".va-branch[data-status] .va-branch-title",
};

function titlesInSight(view: Locator, selector: string) {
  return view.evaluate((view, selector) => {
    const frame = view.getBoundingClientRect();
    return [...view.querySelectorAll(selector)]
      .filter((title) => {
        const { left, top, bottom } = title.getBoundingClientRect();
        return left >= frame.left && left < frame.right && top >= frame.top && bottom <= frame.bottom;
      })
      .map((title) => title.textContent);
  }, selector);
}

describe.each(HOSTS)("every view in %s", (_, openView) => {
  test("opens on the work in hand when the plan starts with much finished work", async () => {
    const statusOf = (at: number) => (at === 190 ? "in-progress" : at > 190 ? "todo" : "done");
    const tasks = Array.from({ length: 200 }, (_, at) => [
      `Part ${at}`,
      { type: "task", order: at, status: statusOf(at) },
    ]);
    const { page, open } = await openView(makeVault(shop(Object.fromEntries(tasks))), "wbs");
    for (const [type, selector] of Object.entries(TITLES)) {
      const view = await open(type);
      await expect.poll(() => titlesInSight(view, selector), { message: type }).toContain("Part 190");
    }
    const listed = (await open("inspector")).getByRole("region", { name: "Work" }).locator(".va-row");
    expect(await listed.first().textContent()).toBe("Part 190");

    for (const type of ["wbs", "board", "story-map", "blocks"] as const) {
      const view = await open(type);
      await view.getByRole("button", { name: "Filter" }).click();
      await choose(page, "Show finished work");
      await expect.poll(() => view.locator(TITLES[type]).count(), { message: type }).toBe(10);
    }
  });

  test("is searched in the same way, and has its folds back afterwards", async () => {
    const vault = makeVault({
      ...shop({
        Sales: { type: "epic", order: 1 },
        Cart: under("Sales", 1, { type: "story" }),
        Payment: under("Sales", 2, { type: "story", tags: ["money"] }),
        Stock: { type: "epic", order: 2 },
        Shelves: under("Stock", 1, { type: "story" }),
      }),
      "Shop/Requirements/Speed.md": note({ type: "requirement", kind: "NFR" }, "## Context\n\nPages load at once."),
    });
    const { page, open } = await openView(vault, "wbs");
    for (const [type, selector] of Object.entries(TITLES)) {
      const view = await open(type);
      const stories = async () =>
        (await titlesInSight(view, selector)).filter((title) => !/Sales|Stock/.test(title)).sort();
      await view.locator("[tabindex='0']").first().focus();
      await page.keyboard.press("/");
      await page.keyboard.type("money");
      await expect.poll(stories, { message: type }).toEqual(["Payment"]);
      await page.keyboard.press("Enter");
      await view.locator("[aria-selected=true]", { hasText: "Payment" }).waitFor();
      await page.keyboard.press("ControlOrMeta+f");
      await page.keyboard.press("Escape");
      await expect.poll(stories, { message: type }).toEqual(["Cart", "Payment", "Shelves"]);
    }
    await (await open("requirements")).locator(".va-requirement", { hasText: "Pages load at once." }).waitFor();

    const view = await open("story-map");
    await view.getByRole("button", { name: "Fold Stock" }).click();
    await view.getByRole("searchbox").fill("shelves");
    await view.getByRole("option", { name: "Shelves" }).waitFor();
    await view.getByRole("searchbox").fill("nowhere");
    await view.getByRole("button", { name: "Show everything" }).click();
    await view.getByRole("button", { name: "Unfold Stock" }).waitFor();
  });
});
