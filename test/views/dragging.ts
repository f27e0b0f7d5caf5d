import type { Locator } from "playwright-core";
import { fingersOn, spotOn } from "./canvas/cards";

export const [START, MIDDLE, END] = [0.15, 0.5, 0.85];

/** A point on an element's diagonal. */
export async function pointOf(element: Locator, at = MIDDLE) {
  await element.waitFor();
  return spotOn(element, at, at);
}

/** Drags with the mouse, and keeps the button down. */
export async function carry(from: Locator, to: Locator, at?: number) {
  const { mouse } = from.page();
  const [start, end] = [await pointOf(from), await pointOf(to, at)];
  await mouse.move(start.x, start.y);
  await mouse.down();
  await mouse.move(end.x, end.y, { steps: 4 });
}

export async function drag(from: Locator, to: Locator, at?: number) {
  await carry(from, to, at);
  await from.page().mouse.up();
}

/** A long press, followed by a drag to `to` if that is given. */
export async function hold(from: Locator, to?: Locator, at?: number) {
  const fingers = await fingersOn(from.page());
  const [start, end] = [await pointOf(from), to && (await pointOf(to, at))];
  await fingers.press(start);
  await from.page().locator(".va-drag-preview").waitFor();
  if (end) await fingers.move({ x: (start.x + end.x) / 2, y: (start.y + end.y) / 2 });
  if (end) await fingers.move(end);
  await fingers.lift();
}
