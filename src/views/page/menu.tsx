import { render } from "preact";
import { groupBy } from "../../domain/multimap";
import { Icon } from "../controls/icons";
import type { MenuEntry, MenuPosition } from "../host";

/** A menu with the markup of Obsidian's. */
export function showMenu(entries: readonly MenuEntry[], { x, y, within }: MenuPosition): void {
  const { body, activeElement, documentElement } = within.ownerDocument;
  const menu = body.appendChild(within.ownerDocument.createElement("div"));
  Object.assign(menu, { className: "menu", role: "menu" });
  const listeners = new AbortController();
  const close = (): void => {
    listeners.abort();
    render(null, menu);
    menu.remove();
    (activeElement as HTMLElement | null)?.focus({ preventScroll: true });
  };
  const onChosen = (entry: MenuEntry): void => {
    close();
    entry.run();
  };
  render(
    [...groupBy(entries, ({ section }) => section).values()].map((section) => (
      <div class="menu-group">
        {section.map((entry) => (
          <button type="button" class="menu-item" role="menuitem" onClick={() => onChosen(entry)}>
            <span class="menu-item-icon">{entry.icon && <Icon name={entry.icon} />}</span>
            <span class="menu-item-title">{entry.title}</span>
            {entry.checked && <Icon name="check" />}
          </button>
        ))}
      </div>
    )),
    menu,
  );
  menu.style.left = `${Math.max(0, Math.min(x, documentElement.clientWidth - menu.offsetWidth))}px`;
  menu.style.top = `${Math.max(0, Math.min(y, documentElement.clientHeight - menu.offsetHeight))}px`;

  const items = [...menu.querySelectorAll("button")];
  items[0]?.focus();
  menu.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) items.at((items.indexOf(event.target as HTMLButtonElement) + step) % items.length)?.focus();
    else if (event.key === "Escape" || event.key === "Tab") close();
    else return;
    event.preventDefault();
  });
  body.addEventListener("pointerdown", ({ target }) => menu.contains(target as Node) || close(), {
    capture: true,
    signal: listeners.signal,
  });
}
