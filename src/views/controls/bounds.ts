import type { Point } from "../input/drag-preview";

const SCROLL_MARGIN = 8;

export interface Bounds {
  readonly left: number;
  readonly top: number;
  readonly width: number;
  readonly height: number;
}

export function inPixels(bounds: Partial<Bounds>): Record<string, string> {
  return Object.fromEntries(Object.entries(bounds).map(([property, value]) => [property, `${value}px`]));
}

/** Where an arrow key leads: to what is closest in that direction, preferring a straight line. */
export function nearestInDirection<T extends { readonly bounds: Bounds }>(
  all: Iterable<T>,
  from: T,
  { x, y }: Point,
): T | undefined {
  let best: T | undefined;
  let minDistance = Infinity;
  for (const placed of all) {
    const [across, down] = [placed.bounds.left - from.bounds.left, placed.bounds.top - from.bounds.top];
    const ahead = across * x + down * y;
    const distance = ahead + 3 * Math.abs(across * y + down * x);
    if (ahead > 0 && distance < minDistance) [best, minDistance] = [placed, distance];
  }
  return best;
}

/** The sizes of what stays at the side and the top of a scrolling element. */
type Headings = Record<"side" | "top", number>;

export function scrollIntoView(scroller: HTMLElement, headings: Headings, { left, top, width, height }: Bounds): void {
  scrollAlong(scroller, headings, "x", { start: left - SCROLL_MARGIN, size: width + 2 * SCROLL_MARGIN });
  scrollAlong(scroller, headings, "y", { start: top - SCROLL_MARGIN, size: height + 2 * SCROLL_MARGIN });
}

/** Scrolls as little as it takes to show a range, or to fill the view with one that is larger than the view. */
export function scrollAlong(
  scroller: HTMLElement,
  { side, top }: Headings,
  axis: "x" | "y",
  { start, size }: Record<"start" | "size", number>,
): void {
  const offset = axis === "x" ? "scrollLeft" : "scrollTop";
  const end = start + size - (axis === "x" ? scroller.clientWidth - side : scroller.clientHeight - top);
  scroller[offset] = Math.max(Math.min(start, end), Math.min(scroller[offset], Math.max(start, end)));
}
