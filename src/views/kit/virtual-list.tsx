import type { ComponentChildren, HTMLAttributes, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { useViewport } from "./viewport";

interface VirtualListProps<T> extends Omit<HTMLAttributes<HTMLDivElement>, "children" | "ref" | "class"> {
  readonly class?: string;
  readonly items: readonly T[];
  /** In pixels, the same for all rows. */
  readonly rowHeight: number;
  readonly keyOf: (item: T) => string;
  /** The key of the row to scroll into view, whenever it becomes another. */
  readonly reveal?: string;
  readonly children: (item: T, index: number) => ComponentChildren;
}

/** A scrolling list that draws only the rows in view. It needs a height or a `max-height` from its class. */
export function VirtualList<T>({ items, rowHeight, keyOf, reveal, children, ...rest }: VirtualListProps<T>): VNode {
  const scroller = useRef<HTMLDivElement>(null);
  const { top, bottom } = useViewport(scroller);
  useLayoutEffect(() => {
    const list = scroller.current;
    const at = reveal === undefined ? -1 : items.findIndex((item) => keyOf(item) === reveal);
    if (!list || at < 0) return;
    list.scrollTop = Math.min(at * rowHeight, Math.max(list.scrollTop, (at + 1) * rowHeight - list.clientHeight));
  }, [reveal]);

  const first = Math.max(0, Math.floor(top / rowHeight));
  return (
    <div {...rest} ref={scroller} class={`va-scroller ${rest.class ?? ""}`}>
      <div class="va-virtual" role="none" style={{ height: `${items.length * rowHeight}px` }}>
        {items.slice(first, Math.ceil(bottom / rowHeight)).map((item, at) => (
          <div key={keyOf(item)} role="none" style={{ top: `${(first + at) * rowHeight}px`, height: `${rowHeight}px` }}>
            {children(item, first + at)}
          </div>
        ))}
      </div>
    </div>
  );
}
