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

/** Scrolls as little as it takes. `headings` are the sizes of what stays at the side and the top. */
export function scrollIntoView(scroller: HTMLElement, headings: { side: number; top: number }, bounds: Bounds): void {
  const { scrollLeft, scrollTop, clientWidth, clientHeight } = scroller;
  const offsetShowing = (at: number, start: number, size: number, room: number): number =>
    Math.min(start - SCROLL_MARGIN, Math.max(at, start + size + SCROLL_MARGIN - room));
  scroller.scrollTo(
    offsetShowing(scrollLeft, bounds.left, bounds.width, clientWidth - headings.side),
    offsetShowing(scrollTop, bounds.top, bounds.height, clientHeight - headings.top),
  );
}
