import type { ComponentChildren, HTMLAttributes, VNode } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { useActiveDescendant } from "./use-active-descendant";
import { useViewport } from "./use-viewport";

interface VirtualListProps<T> extends Omit<HTMLAttributes<HTMLDivElement>, "children" | "ref" | "class"> {
  readonly class?: string;
  readonly items: readonly T[];
  /** In pixels. */
  readonly rowHeight: number | ((item: T) => number);
  readonly keyOf: (item: T) => string;
  /** The key of a row to scroll into view. The list scrolls only when this changes. */
  readonly reveal?: string;
  /** The element id of the row that the keys act on. */
  readonly activeId?: string;
  readonly children: (item: T, index: number) => ComponentChildren;
}

/** A scrolling list that draws only the rows in view. It needs a height or a `max-height` from its class. */
export function VirtualList<T>({
  items,
  rowHeight,
  keyOf,
  reveal,
  activeId,
  children,
  ...rest
}: VirtualListProps<T>): VNode {
  const scroller = useRef<HTMLDivElement>(null);
  const { top, bottom } = useViewport(scroller);
  useActiveDescendant(scroller, activeId);
  const tops = useMemo(() => {
    let end = 0;
    return [0, ...items.map((item) => (end += typeof rowHeight === "number" ? rowHeight : rowHeight(item)))];
  }, [items, items.length, rowHeight]);
  const topOf = (index: number): number => tops[index] ?? 0;
  useLayoutEffect(() => {
    const list = scroller.current;
    const at = reveal === undefined ? -1 : items.findIndex((item) => keyOf(item) === reveal);
    if (!list || at < 0) return;
    const { scrollTop, clientHeight } = list;
    const nearest = Math.min(topOf(at), Math.max(scrollTop, topOf(at + 1) - clientHeight));
    // After a long scroll, leaves room to show the rows that follow too.
    const isJump = Math.abs(nearest - scrollTop) > clientHeight / 2;
    list.scrollTop = isJump ? topOf(at) - clientHeight / 4 : nearest;
  }, [reveal]);

  const indexAt = (y: number): number =>
    Math.max(
      0,
      tops.findLastIndex((start) => start <= y),
    );
  const first = indexAt(top);
  return (
    <div {...rest} ref={scroller} class={`va-scroller ${rest.class ?? ""}`}>
      <div class="va-virtual" role="none" style={{ height: `${topOf(items.length)}px` }}>
        {items.slice(first, indexAt(bottom) + 1).map((item, at) => {
          const [start, end] = [topOf(first + at), topOf(first + at + 1)];
          return (
            <div key={keyOf(item)} role="none" style={{ top: `${start}px`, height: `${end - start}px` }}>
              {children(item, first + at)}
            </div>
          );
        })}
      </div>
    </div>
  );
}
