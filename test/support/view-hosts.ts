import type { BrowserContextOptions, Locator, Page } from "playwright-core";
import { VIEWS } from "../../src/views/catalog";
import { startServe } from "./bridge";
import { startObsidian } from "./obsidian/launch";
import { newPage } from "./pages";
import { portReuser } from "./ports";
import type { TestVault } from "./vault";

export { newPage };

export interface Screen {
  page: Page;
  /** The view that was asked for. */
  view: Locator;
  /** Opens another view in the same window. */
  open(type: string): Promise<Locator>;
}

export type OpenView = (vault: TestVault, type: string, options?: BrowserContextOptions) => Promise<Screen>;

const withReusedPort = portReuser();

export const openInBrowser: OpenView = async (vault, type, options) => {
  const [{ url }, page] = await Promise.all([withReusedPort((port) => startServe(vault, {}, port)), newPage(options)]);
  const open = async (wanted: string) => {
    await page.goto(`${url}#${wanted}`);
    const view = page.locator(`.va-view.va-${wanted}`);
    await view.waitFor();
    return view;
  };
  return { page, view: await open(type), open };
};

/** With `isMobile` it is a phone, which has no Node and a journal of its own. */
export const openInObsidian: OpenView = async (vault, type, options) => {
  const { page, open } = await startObsidian(vault.path, await newPage(options), { phone: options?.isMobile });
  // As on the page, a sidebar's view stands beside the first one.
  if (VIEWS.find((view) => view.type === type)?.inSidebar) await open(VIEWS[0].type);
  return { page, view: await open(type), open };
};

/** For `describe.each`, so that every view is tested in each of its hosts. */
export const HOSTS: [string, OpenView][] = [
  ["serve", openInBrowser],
  ["Obsidian", openInObsidian],
];

export function choose(page: Page, title: string) {
  return page.locator(".menu .menu-item").getByText(title, { exact: true }).click();
}
