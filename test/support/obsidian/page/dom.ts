import { ICONS, type IconName } from "../../../../src/views/controls/icons";
import { unmodelled } from "./strict";

export const migrationListeners = new Map<(win: Window) => void, HTMLElement>();

/** Obsidian's additions to the DOM. Each window has prototypes of its own. */
export function enhance(win: Window & typeof globalThis) {
  const helpers: Partial<HTMLElement> & ThisType<HTMLElement> = {
    createEl(tag, info) {
      const {
        cls,
        text,
        attr = {},
        ...rest
      } = typeof info === "string" ? ({ cls: info } as DomElementInfo) : (info ?? {});
      for (const key of Object.keys(rest)) unmodelled(`the option ${key} of createEl`);
      const element = this.appendChild(this.ownerDocument.createElement(tag));
      if (cls) element.className = [cls].flat().join(" ");
      if (text) element.setText(text);
      for (const [name, value] of Object.entries(attr)) element.setAttribute(name, String(value));
      return element;
    },
    createDiv(info) {
      return this.createEl("div", info);
    },
    createSpan(info) {
      return this.createEl("span", info);
    },
    setText(text) {
      this.replaceChildren(text);
    },
    empty() {
      this.replaceChildren();
    },
    addClass(...names) {
      this.classList.add(...names);
    },
    setCssProps(properties) {
      for (const [name, value] of Object.entries(properties)) this.style.setProperty(name, value);
    },
    onWindowMigrated(listener) {
      migrationListeners.set(listener, this);
      return () => migrationListeners.delete(listener);
    },
  };
  Object.assign(win.HTMLElement.prototype, helpers);
  Object.defineProperty(win.Node.prototype, "win", {
    get(this: Node) {
      return this.ownerDocument?.defaultView;
    },
  });
  Object.defineProperty(win.Node.prototype, "doc", {
    get(this: Node) {
      return this.ownerDocument;
    },
  });
}

export function setIcon(parent: HTMLElement, name: string) {
  const create = (tag: string, attributes: object) => {
    const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
    return element;
  };
  const svg = create("svg", { class: "svg-icon", viewBox: "0 0 24 24" });
  svg.append(...(ICONS[name as IconName] ?? []).map(([tag, attributes]) => create(tag, attributes)));
  parent.replaceChildren(svg);
}
