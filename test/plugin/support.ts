import type { Locator } from "playwright-core";
import { startObsidian, type ObsidianOptions } from "../support/obsidian/launch";
import { newPage } from "../support/view-hosts";
import { link, makeVault, shop, type TestVault } from "../support/vault";

export const smallShop = () =>
  makeVault(
    shop({
      Checkout: { id: "n-checkout", type: "epic" },
      Cart: { id: "n-cart0000", type: "story", parent: link("Checkout"), order: 1 },
      Payment: { id: "n-payment0", type: "story", parent: link("Checkout"), order: 2 },
      Catalogue: { id: "n-catalog0", type: "epic", order: 9 },
    }),
  );

/** A lag so long that a test ends before Obsidian notices another program's edit. */
export const NEVER = 600_000;

export async function obsidianOn(vault: TestVault, options: ObsidianOptions = {}) {
  const screen = options.phone ? { viewport: { width: 390, height: 800 }, hasTouch: true, isMobile: true } : undefined;
  const obsidian = await startObsidian(vault.path, await newPage(screen), options);
  const { page } = obsidian;
  return {
    ...obsidian,
    notice: (text: string | RegExp) => page.locator(".notice", { hasText: text }).first().waitFor(),
    status: () => page.locator(".status-bar-item").innerText(),
    /** The plugin's reads of notes, by their paths. */
    notesRead: () =>
      page.evaluate(() =>
        window.app.diskCalls
          .filter(({ name }) => name === "readBytes")
          .map(({ args }) => String(args[0]).split("/plan/")[1]),
      ),
    /** Fills the open dialog's first field, and submits it. */
    async answer(text: string) {
      await page.locator("dialog input").first().fill(text);
      await page.keyboard.press("Enter");
    },
    /** Finds and takes an entry in Obsidian's fuzzy finder. */
    async find(query: string) {
      await page.locator(".prompt-input").fill(query);
      await page.keyboard.press("Enter");
    },
    activeFile: () => page.evaluate(() => window.app.workspace.getActiveFile()?.path),
    /** Resolves once the plan has been read. */
    loaded: () => page.locator(".status-bar-item:not(:empty)").waitFor(),
  };
}

export const card = (view: Locator, title: string) => view.getByRole("treeitem", { name: new RegExp(`^${title}\\b`) });
export const shows = (view: Locator, title: string) => card(view, title).waitFor({ state: "attached" });
export const lacks = (view: Locator, title: string) => card(view, title).waitFor({ state: "detached" });
