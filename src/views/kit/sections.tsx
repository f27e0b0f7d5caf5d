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

export const FEW = 10;
const MORE = 30;

interface FirstFewProps<T> {
  readonly items: readonly T[];
  readonly few?: number;
  readonly children: (item: T, index: number) => VNode;
}

/** The start of a list that may hold thousands, and a button for more of it. */
export function FirstFew<T>({ items, few = FEW, children }: FirstFewProps<T>): VNode {
  const [most, setMost] = useState(few);
  return (
    <>
      {items.slice(0, most).map(children)}
      {items.length > most && (
        <button type="button" class="va-plain va-more" onClick={() => setMost(most + MORE)}>
          Show more ({items.length - most} left)
        </button>
      )}
    </>
  );
}
