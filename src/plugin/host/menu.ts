import { Menu } from "obsidian";
import { groupBy } from "../../domain/multimap";
import type { MenuEntry, MenuPosition } from "../../views/host";

export function showMenu(entries: readonly MenuEntry[], { x, y, within }: MenuPosition): Menu {
  const menu = new Menu();
  [...groupBy(entries, ({ section }) => section).values()].forEach((section, at) => {
    if (at > 0) menu.addSeparator();
    for (const entry of section) {
      menu.addItem((item) =>
        item
          .setTitle(entry.title)
          .setIcon(entry.icon ?? null)
          .setChecked(entry.checked ?? null)
          .onClick(() => entry.run()),
      );
    }
  });
  return menu.showAtPosition({ x, y }, within.ownerDocument);
}
