import { rmSync } from "node:fs";
import { expect, test } from "vitest";
import { DiskStorage } from "../../../src/disk/disk-storage";
import { thisMachine } from "../../../src/disk/machine";
import { copyVault } from "../../../src/repository/safety-copy/copy-vault";
import { Store } from "../../../src/store/store";
import { openInBrowser } from "../../support/view-hosts";
import { makeVault, shop } from "../../support/vault";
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

test("an open page says that the plan has vanished, and how to bring it back", async () => {
  const vault = makeVault(shop({ Cart: { type: "epic" } }));
  await copyVault(new Store(new DiskStorage(vault.path), thisMachine(vault.path)), vault.path, undefined);
  const { view } = await openInBrowser(vault, "wbs");
  rmSync(vault.path, { recursive: true });
  await view.locator(".va-empty", { hasText: /has vanished.*To bring it back, run:.*init --restore/ }).waitFor();
});
