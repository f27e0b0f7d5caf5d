import { expect, test } from "vitest";
import { openInBrowser } from "../../support/view-hosts";
import { makeVault } from "../../support/vault";
import { cardIn, pickCard } from "../canvas/cards";

test("the inspector opens with the first project, and stays closed once it was closed", async () => {
  const { page, view } = await openInBrowser(makeVault(), "wbs");
  const inspector = page.locator(".va-inspector");
  await page.getByRole("button", { name: "Create a project" }).click();
  await page.keyboard.type("Shop\n");
  await view.getByRole("button", { name: "Add the first epic" }).click();
  await page.keyboard.type("Sales\n");
  await pickCard(cardIn(view)("Sales"));
  await expect.poll(() => inspector.getByLabel("Title").inputValue()).toBe("Sales");

  await page.getByRole("button", { name: "Inspector" }).click();
  await page.reload();
  await pickCard(cardIn(view)("Sales"));
  expect(await inspector.count()).toBe(0);
});
