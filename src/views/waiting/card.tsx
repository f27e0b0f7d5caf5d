import type { ComponentChildren, VNode } from "preact";
import { NODE } from "../../domain/plan/item";
import { NoteLink } from "../content/note-link";
import type { ItemProps } from "../view";

/** `untitled` leaves out the note's title, for the inspector, which already shows it. */
export type CardProps<T extends ItemProps["item"]> = ItemProps<T> & { readonly untitled?: boolean };

/** One thing that waits for the person. `kind` gives it its colour. */
export function Card(
  props: CardProps<ItemProps["item"]> & { kind: string; label: string; children: ComponentChildren },
): VNode {
  const { host, plan, item, kind, label, untitled, children } = props;
  return (
    <article class="va-pending" data-kind={kind} aria-label={`${label}: ${item.title}`}>
      <header>
        {!untitled && <NoteLink host={host} plan={plan} item={item} />}
        {!untitled && NODE.has(item) && item.parent && <small>in {item.parent.title}</small>}
        <span class="va-pending-label">{label}</span>
      </header>
      {children}
    </article>
  );
}
