import type * as api from "obsidian";
import { setIcon } from "./dom";
import { takeListKeys } from "./keymap";
import { Strict } from "./strict";

class MenuItem extends Strict implements Partial<Record<keyof api.MenuItem, unknown>> {
  readonly element: HTMLElement;
  run: (event: MouseEvent | KeyboardEvent) => unknown = () => undefined;

  constructor(menu: HTMLElement) {
    super();
    this.element = menu.createDiv("menu-item");
    this.element.createDiv("menu-item-icon");
    this.element.createDiv("menu-item-title");
  }

  setTitle(title: string) {
    (this.element.children[1] as HTMLElement).setText(title);
    return this;
  }

  setIcon(icon: string | null) {
    if (icon) setIcon(this.element.children[0] as HTMLElement, icon);
    return this;
  }

  setChecked(checked: boolean | null) {
    if (checked) setIcon(this.element.createDiv("menu-item-icon mod-checked"), "check");
    return this;
  }

  setSection(section: string) {
    this.element.dataset.section = section;
    return this;
  }

  onClick(run: MenuItem["run"]) {
    this.run = run;
    return this;
  }
}

/** Takes the keys but not the focus, and starts with nothing selected. An item runs before the menu closes. */
export class Menu extends Strict implements Partial<Record<keyof api.Menu, unknown>> {
  private readonly element = Object.assign(document.createElement("div"), { className: "menu" });
  private readonly items: MenuItem[] = [];
  private readonly shown = new AbortController();

  addItem(build: (item: MenuItem) => unknown) {
    const item = new MenuItem(this.element);
    this.items.push(item);
    build(item);
    return this;
  }

  addSeparator() {
    this.element.createDiv("menu-separator");
    return this;
  }

  showAtPosition({ x, y }: api.MenuPositionDef, doc = document) {
    const { element, items } = this;
    const { signal } = this.shown;
    doc.body.append(element);
    element.style.left = `${Math.max(0, Math.min(x, doc.body.clientWidth - element.offsetWidth))}px`;
    element.style.top = `${Math.max(0, Math.min(y, doc.body.clientHeight - element.offsetHeight))}px`;
    const choose = (item: MenuItem | undefined, event: MouseEvent | KeyboardEvent) => {
      item?.run(event);
      this.hide();
    };
    let selected = -1;
    const step = (by: number) => {
      selected = (Math.max(selected, by < 0 ? 0 : -1) + by + items.length) % items.length;
      items.forEach((item, at) => item.element.classList.toggle("selected", at === selected));
    };
    signal.onabort = takeListKeys({
      step,
      choose: (event) => choose(items[selected], event),
      close: () => this.hide(),
    });
    for (const item of items) item.element.onclick = (event) => choose(item, event);
    element.onmousedown = (event) => event.preventDefault();
    doc.addEventListener("pointerdown", ({ target }) => element.contains(target as Node) || this.hide(), {
      signal,
      capture: true,
    });
    return this;
  }

  hide() {
    this.shown.abort();
    this.element.remove();
    return this;
  }
}

export class Notice extends Strict implements Partial<api.Notice> {
  readonly messageEl: HTMLElement;

  constructor(message: string | DocumentFragment, duration = 5_000) {
    super();
    const container = document.querySelector(".notice-container") ?? document.body.createDiv("notice-container");
    this.messageEl = container.createDiv("notice");
    this.messageEl.append(message);
    this.messageEl.addEventListener("click", () => this.hide());
    if (duration > 0) setTimeout(() => this.hide(), duration);
  }

  hide() {
    this.messageEl.remove();
  }
}
