import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";

interface SectionProps {
  readonly title: string;
  readonly count?: number;
  /** Buttons beside the heading. */
  readonly actions?: ComponentChildren;
  readonly children?: ComponentChildren;
}

export function Section({ title, count, actions, children }: SectionProps): VNode {
  return (
    <section class="va-section" aria-label={title}>
      <header>
        <h3>{title}</h3>
        {count ? <span class="va-count">{count}</span> : null}
        {actions}
      </header>
      {children}
    </section>
  );
}

export const INITIAL_COUNT = 10;
const PAGE_SIZE = 30;

interface TruncatedListProps<T> {
  readonly items: readonly T[];
  readonly initialCount?: number;
  readonly children: (item: T, index: number) => VNode;
}

/** Shows the first items of a list that may hold thousands, and a "Show more" button. */
export function TruncatedList<T>({ items, initialCount = INITIAL_COUNT, children }: TruncatedListProps<T>): VNode {
  const [limit, setLimit] = useState(initialCount);
  return (
    <>
      {items.slice(0, limit).map(children)}
      {items.length > limit && (
        <button type="button" class="va-plain va-more" onClick={() => setLimit(limit + PAGE_SIZE)}>
          Show more ({items.length - limit} left)
        </button>
      )}
    </>
  );
}
