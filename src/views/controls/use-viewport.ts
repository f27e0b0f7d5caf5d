import type { RefObject } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

/** A part of an element's scrolled content, in pixels. */
export interface Viewport {
  readonly left: number;
  readonly right: number;
  readonly top: number;
  readonly bottom: number;
  /** The width of the scrolling element itself. */
  readonly width: number;
}

/** The edges are rounded to this many pixels, so that most scroll events cause no render. */
const STEP = 120;
const EMPTY_VIEWPORT: Viewport = { left: 0, right: 0, top: 0, bottom: 0, width: 0 };

/** The part of a scrolling element's content to render: what is visible, plus a margin. */
export function useViewport(scroller: RefObject<HTMLElement | null>): Viewport {
  const [viewport, setViewport] = useState(EMPTY_VIEWPORT);
  useLayoutEffect(() => {
    const element = scroller.current;
    if (!element) return;
    const measure = (): void => {
      const { scrollLeft, scrollTop, clientWidth, clientHeight } = element;
      // A hidden tab has no size. Keeping the last viewport lets it come back unchanged.
      if (clientWidth === 0) return;
      const start = (at: number): number => (Math.floor(at / STEP) - 1) * STEP;
      const [left, top] = [start(scrollLeft), start(scrollTop)];
      const next = { left, top, right: left + clientWidth + 3 * STEP, bottom: top + clientHeight + 3 * STEP };
      setViewport((last) =>
        last.left === left && last.top === top && last.right === next.right && last.bottom === next.bottom
          ? last
          : { ...next, width: clientWidth },
      );
    };
    const resizeObserver = new (element.ownerDocument.defaultView as typeof window).ResizeObserver(measure);
    resizeObserver.observe(element);
    element.addEventListener("scroll", measure, { passive: true });
    measure();
    return () => {
      resizeObserver.disconnect();
      element.removeEventListener("scroll", measure);
    };
  }, [scroller]);
  return viewport;
}
