import type { VNode } from "preact";
import { isClosed } from "../../domain/life-cycle/status-traits";
import { NODE, type Item } from "../../domain/plan/item";
import { NoteLink } from "../content/note-link";
import { IconButton } from "../controls/buttons";
import { Icon } from "../controls/icons";
import { INITIAL_COUNT, Section, TruncatedList } from "../controls/sections";
import type { ItemProps } from "../view";

interface LinkSectionProps<T extends Item> extends Omit<ItemProps, "item"> {
  readonly title: string;
  readonly items: readonly T[];
  readonly add?: { readonly label: string; readonly run: (within: Element) => unknown };
  readonly remove?: (item: T) => unknown;
  /** Links that lead to no note, or to several, by their text. */
  readonly broken?: { readonly targets: readonly string[]; readonly remove: (target: string) => unknown };
}

/** A list of other notes. An empty one is shown only if it can be added to. */
export function LinkSection<T extends Item>(props: LinkSectionProps<T>): VNode | null {
  const { host, plan, title, items, add, remove, broken } = props;
  if (items.length === 0 && !add) return null;
  const addButton = add && (
    <IconButton icon="plus" label={add.label} onClick={(event) => add.run(event.currentTarget as Element)} />
  );
  return (
    <Section title={title} count={items.length + (broken?.targets.length ?? 0)} actions={addButton}>
      <TruncatedList items={items.length > INITIAL_COUNT ? openFirst(items) : items}>
        {(item) => (
          <div key={item.ref} class="va-row">
            <NoteLink host={host} plan={plan} item={item} />
            {remove && <IconButton icon="x" label={`Remove ${item.title}`} onClick={() => remove(item)} />}
          </div>
        )}
      </TruncatedList>
      {broken?.targets.map((target) => (
        <div key={target} class="va-row">
          <span class="va-broken-link">
            <Icon name="triangle-alert" />
            {target} <small>broken link</small>
          </span>
          <IconButton icon="x" label={`Remove ${target}`} onClick={() => broken.remove(target)} />
        </div>
      ))}
    </Section>
  );
}

/** Puts open work first, so that a long list doesn't start with finished work. */
function openFirst<T extends Item>(items: readonly T[]): T[] {
  const isFinished = (item: Item): boolean => NODE.has(item) && isClosed(item.status);
  return [...items.filter((item) => !isFinished(item)), ...items.filter(isFinished)];
}
