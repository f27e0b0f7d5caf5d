import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import { NODE, type Item } from "../../domain/plan/item";
import { StatusMark } from "../content/status";
import { showDialog } from "./dialog";

const MAX_RESULTS = 12;

/** A dialog that finds one of many notes by typing. It is the keyboard's alternative to dragging. */
export function showPicker<T extends Item>(
  within: Element,
  title: string,
  items: readonly T[],
): Promise<T | undefined> {
  return showDialog<T>(within, title, (close) => <Picker title={title} items={items} close={close} />);
}

function Picker<T extends Item>({
  title,
  items,
  close,
}: {
  title: string;
  items: readonly T[];
  close: (item?: T) => void;
}): VNode {
  const [query, setQuery] = useState("");
  const [active, setActive] = useState(0);
  const matches = useMemo(() => matching(items, query), [items, query]);
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.isComposing) return;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) setActive((active + step + matches.length) % Math.max(1, matches.length));
    else if (event.key === "Enter" && matches[active]) close(matches[active]);
    else return;
    event.preventDefault();
  };
  return (
    <div class="va-picker">
      <h2>{title}</h2>
      <input
        type="text"
        aria-label="Find"
        placeholder="Type to find…"
        onKeyDown={onKeyDown}
        onInput={({ currentTarget }) => {
          setQuery(currentTarget.value);
          setActive(0);
        }}
      />
      <ul role="listbox" aria-label={title}>
        {matches.map((item, at) => (
          <li key={item.ref} role="option" aria-selected={at === active} onClick={() => close(item)}>
            {NODE.has(item) && <StatusMark status={item.status} />}
            <span>{item.title}</span>
            <small>{NODE.has(item) ? item.parent?.title : item.note.type}</small>
          </li>
        ))}
      </ul>
      <div class="va-dialog-buttons">
        <button type="button" onClick={() => close()}>
          Cancel
        </button>
      </div>
    </div>
  );
}

function matching<T extends Item>(items: readonly T[], query: string): T[] {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  if (words.length === 0) return items.slice(0, MAX_RESULTS);
  const found = items.filter(({ title }) => words.every((word) => title.toLowerCase().includes(word)));
  return found.sort((a, b) => a.title.length - b.title.length).slice(0, MAX_RESULTS);
}
