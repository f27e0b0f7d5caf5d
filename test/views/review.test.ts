import { describe, expect, test } from "vitest";
import { CART, checkedShop } from "../checks/checked-shop";
import { seriousViolations } from "../support/axe";
import { choose, HOSTS, openInBrowser, openInObsidian } from "../support/view-hosts";
import { link, makeVault, note, shop } from "../support/vault";

const HOSTILE = '"<img src=x onerror=alert(1)>"';
const PULL_REQUEST = "https://example.com/shop/pull/7";

async function cartInReview() {
  const project = checkedShop({ project: { review: true } });
  const { call } = await project.agent();
  project.repository.git("config", "user.email", "test@example.com");
  project.repository.git("switch", "-c", "cart");
  await call("start_task", { node: "Cart" });
  project.repository.commit("Add the tax", {
    "src/tax.js": `const rate = 0.2;\nconst label = ${HOSTILE};\nrequire("lodash");\n`,
    "src/__init__.py": "",
    "src/table.js": "row();\n".repeat(1_000),
  });
  await call("complete_task", { ...CART, review: true, pull_request: PULL_REQUEST });
  return { ...project, call };
}

describe.each(HOSTS)("review in %s", (hostName, openView) => {
  test("shows the diff, sends comments on its lines back, and shows the second try", async () => {
    const { repository, vault, call } = await cartInReview();
    const { page, view: activity, open } = await openView(vault, "activity");
    const card = activity.getByRole("article", { name: "Review: Cart" });
    await card.getByText("Checks failed").waitFor();
    expect(await card.locator(".va-work-facts").textContent()).toMatch(/Add the tax.*src\/__init__\.py/);
    await card.getByRole("button", { name: "See the changes" }).click();

    const view = page.locator(".va-view.va-review");
    const file = (path: string) => view.getByRole("region", { name: path });
    await file("src/tax.js").locator(".hljs-string", { hasText: HOSTILE }).waitFor();
    expect(await view.locator("img").count()).toBe(0);
    expect(await view.getByRole("link").getAttribute("href")).toBe(PULL_REQUEST);
    expect(await view.getByRole("region", { name: "Rules" }).textContent()).toMatch(/^Rules1No lodashIt doubles/);
    expect(await file("src/table.js").locator(".va-line").count()).toBe(0);
    expect(await view.locator(".va-line:has(.va-broken-rule)").allTextContents()).toEqual([
      'require("lodash");Breaks No lodash',
    ]);
    // The test of all views has no repository, and so no diff.
    expect(await seriousViolations(page)).toEqual([]);
    await file("src/table.js").getByRole("button").click();
    await file("src/table.js").getByRole("button", { name: "700 lines left" }).waitFor();

    await file("src/tax.js").getByRole("button", { name: "added line 1" }).click();
    await page.keyboard.type("Make it a setting.");
    for (const key of ["Escape", "ArrowDown", "ArrowDown", "Enter"]) await page.keyboard.press(key);
    await page.keyboard.type("No lodash.");
    await view.getByRole("textbox", { name: "What should change" }).click();
    await page.keyboard.type("Two things.");
    // On the page, the inspector of a second tab has to follow too.
    const other = hostName === "serve" ? await page.context().newPage() : page;
    await (other === page ? open("inspector") : other.goto(page.url()));
    await other.getByText("Unsaved answer in").waitFor();
    await view.getByRole("textbox", { name: "What should change" }).focus();
    for (const key of ["Tab", "Enter"]) await page.keyboard.press(key);
    await other.getByText("Unsaved answer in").waitFor({ state: "detached" });
    await view.getByText("Nothing is in review.").waitFor();
    const notice = page.locator(".notice", { hasText: /^Sent back/ });
    expect(await notice.textContent()).toBe("Sent back Cart\nNow todo: WebUndo");

    await notice.getByRole("button", { name: "Undo" }).click();
    await view.getByText("2 comments on lines").waitFor();
    expect(await view.getByRole("textbox", { name: "What should change" }).inputValue()).toBe("Two things.");
    await page.locator(".notice").getByRole("button", { name: "Redo" }).click();
    await page.locator(".notice", { hasText: "Redid" }).getByRole("button", { name: "Undo" }).click();
    await view.getByText("2 comments on lines").waitFor();

    await page.getByText("Unsaved answer in").waitFor();
    const board = await open("board");
    await board.getByText("Cart", { exact: true }).click({ button: "right" });
    await choose(page, "Set status…");
    await choose(page, "To do");
    await page.getByRole("dialog").getByText("src/tax.js:3 No lodash.").waitFor();
    await page.getByRole("dialog").getByRole("button", { name: "Send back" }).click();
    await page.getByRole("dialog").waitFor({ state: "detached" });
    expect(await page.locator(".va-unsaved").count()).toBe(0);
    expect(vault.read("Cart").match(/- \[ \] /g)).toHaveLength(3);
    await open("review");
    expect(await call("start_task", { node: "Cart" })).toMatch(
      /Two things\.\n.*src\/tax.js:1 .*const rate.*Make it a setting\.\n.*src\/tax.js:3 .*No lodash\./,
    );

    repository.commit("Drop lodash", { "src/tax.js": `const rate = 0.2;\nconst label = ${HOSTILE};\n` });
    await call("complete_task", { ...CART, checked: ["1", "2", "3"] });
    await view.getByRole("region", { name: "Sent back because" }).getByText("Two things.").waitFor();
    await expect
      .poll(() => view.locator(".va-line:not([data-sign=' ']) code").allTextContents())
      .toEqual(['require("lodash");']);
    await view.getByRole("button", { name: "All changes" }).click();
    await file("src/table.js").waitFor();
    expect(await view.getByText("Merged").count()).toBe(0);

    repository.git("switch", "main");
    repository.git("merge", "cart");
    await page.evaluate(() => dispatchEvent(new Event("focus")));
    await view.getByText("Merged into main").waitFor();
    await view.getByRole("button", { name: "Accept", exact: true }).waitFor();

    const results = view.locator(".va-check-results");
    expect(await results.textContent()).toMatch(/^Checks passed.*rule No lodash/);
    await call("update_requirement", { requirement: "No lodash", forbid: ['require\\("lodash', "rate"] });
    await results.getByText("No lodash: forbid rate").waitFor();
    expect(await results.textContent()).toMatch(/^Not verified(?!.*rule No lodash)/);
    await view.getByRole("button", { name: "Accept anyway" }).click();
    await expect.poll(() => vault.read("Cart")).toMatch(/status: done[^]*: accepted\n$/);
  });

  test("a question's ticks go into its answer, and a recheck under one node asks first", async () => {
    const done = (parent: string) => ({
      type: "story",
      parent: link(parent),
      status: "done",
      held_to: ["r-cents000@00000000"],
    });
    const vault = makeVault({
      ...shop({
        Sales: { type: "epic" },
        Stock: { type: "epic" },
        Cart: done("Sales"),
        Shelves: done("Stock"),
        Tax: { type: "epic", status: "blocked", blocked_reason: JSON.stringify("Where?\n- [ ] France\n- [ ] Spain") },
      }),
      "Shop/Requirements/Cents.md": note({ type: "requirement", id: "r-cents000" }, "Whole cents.\n"),
    });
    const { page, view: activity, open } = await openView(vault, "activity");
    const question = activity.getByRole("article", { name: "Question: Tax" });
    for (const at of [0, 1, 0]) await question.getByRole("checkbox").nth(at).click();
    await question.getByRole("button", { name: "Answer" }).click();
    await expect.poll(() => vault.read("Tax")).toContain("answered: Ticked: Spain\n");

    const view = await open("requirements");
    await view.getByRole("button", { name: "Fold Stock" }).click();
    await view.getByRole("img", { name: "Work in it needs a recheck" }).waitFor();
    await view.getByText("Sales", { exact: true }).click();
    await view.locator(".va-requirement-title").click();
    await view.getByRole("button", { name: "Reopen" }).click();
    await page.getByRole("dialog").getByText("1 of them is outside Sales.").waitFor();
    expect(vault.properties("Shelves").status).toBe("done");
    await page.getByRole("dialog").getByRole("button", { name: "Reopen" }).click();
    await expect.poll(() => vault.properties("Shelves").status).toBe("todo");
  });
});

test("review says that a rule has changed since the work began, and accepting leaves the recheck, and an undo returns to the task", async () => {
  const vault = makeVault(
    shop({
      Cart: { type: "epic", status: "in-review", held_to: ["r-gone0000@00000000"] },
      Tax: { type: "epic", status: "in-review" },
      Cents: { type: "requirement", id: "r-cents000" },
    }),
  );
  const { page, view } = await openInBrowser(vault, "review");
  const warning = view.locator(".va-check-results", { hasText: "A rule has changed since the work began" });
  await warning.getByText("Cents").waitFor();
  await view.getByRole("button", { name: "Accept anyway" }).click();
  await expect.poll(() => vault.properties("Cart")).toMatchObject({ status: "done", open_rechecks: ["r-cents000"] });

  const shows = (title: string) => view.getByRole("heading", { level: 2, name: title }).waitFor();
  await shows("Tax");
  await page.keyboard.press("ControlOrMeta+z");
  await shows("Cart");
  await view.getByRole("textbox", { name: "What should change" }).fill("Round it.");
  await view.getByRole("button", { name: "Send back" }).click();
  await shows("Tax");
  await page
    .locator(".notice", { hasText: /^Sent back/ })
    .getByRole("button", { name: "Undo" })
    .click();
  await shows("Cart");
});

test("on a phone, review lists the files and says why it has no lines", async () => {
  const { vault } = await cartInReview();
  const { view } = await openInObsidian(vault, "review", { isMobile: true, viewport: { width: 390, height: 800 } });
  await view.getByText("This device has no git.").waitFor();
  await view.getByRole("region", { name: "src/__init__.py" }).waitFor();
});
