import type { Locator, Page } from "playwright-core";
import { link } from "../../support/vault";

export const under = (parent: string, order: number, more = {}) => ({ parent: link(parent), order, ...more });

export const cardIn = (view: Locator) => (title: string) => view.getByRole("treeitem", { name: title, exact: true });

/** The ARIA tree as an outline, one dash for each level below the first. */
export function outlineIn(view: Locator) {
  return view
    .getByRole("treeitem")
    .evaluateAll((items) =>
      items
        .map(
          (item) =>
            "-".repeat(Number(item.ariaLevel) - 1) +
            (item.ariaLabel ?? item.querySelector(".va-box-title")?.textContent),
        )
        .join(" "),
    );
}

export function selectionIn(view: Locator) {
  return view
    .getByRole("treeitem", { selected: true })
    .evaluateAll((items) => items.map((item) => item.ariaLabel ?? item.querySelector(".va-box-title")?.textContent));
}

/** A point on a card, in fractions of its size. By default clear of its title and its fold button. */
export async function spotOn(card: Locator, across = 0.6, down = 0.65) {
  const { x, y, width, height } = (await card.boundingBox())!;
  return { x: x + across * width, y: y + down * height };
}

export async function pickCard(card: Locator, options: Parameters<Locator["click"]>[0] = {}) {
  await card.click({ position: { x: 16, y: 36 }, ...options });
}

type Spot = { x: number; y: number };

export async function dragBetween({ mouse }: Page, from: Spot, to: Spot) {
  await mouse.move(from.x, from.y);
  await mouse.down();
  await mouse.move(to.x, to.y, { steps: 4 });
  await mouse.up();
}

/** Real touches: one point for each finger. */
export async function fingersOn(page: Page) {
  const session = await page.context().newCDPSession(page);
  const send =
    (type: "touchStart" | "touchMove" | "touchEnd") =>
    (...points: Spot[]) =>
      session.send("Input.dispatchTouchEvent", { type, touchPoints: points.map((point, id) => ({ ...point, id })) });
  return { press: send("touchStart"), move: send("touchMove"), lift: send("touchEnd") };
}

export const PHONE = { viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true };
