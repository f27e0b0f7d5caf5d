import type * as api from "obsidian";
import { asReal, Strict } from "./strict";

export class Scope extends Strict implements Partial<api.Scope> {
  private readonly keys: { modifiers: string; key: string; listener: api.KeymapEventListener }[] = [];

  constructor(private readonly parent: Scope | undefined = undefined) {
    super();
  }

  register(modifiers: api.Modifier[], key: string, listener: api.KeymapEventListener) {
    this.keys.push({ modifiers: [...modifiers].sort().join(), key: key.toLowerCase(), listener });
    return asReal<api.KeymapEventHandler>({ key });
  }

  handle(event: KeyboardEvent): unknown {
    const held = [event.altKey && "Alt", (event.ctrlKey || event.metaKey) && "Mod", event.shiftKey && "Shift"];
    const modifiers = held.filter(Boolean).join();
    const found = this.keys.find((each) => each.modifiers === modifiers && each.key === event.key.toLowerCase());
    return found ? found.listener(event, asReal<api.KeymapContext>({ key: event.key })) : this.parent?.handle(event);
  }
}

/** Sees each key before any element does. A listener that returns false keeps it from them. */
export class Keymap extends Strict {
  /** The scopes of the open menus and modals. */
  static readonly scopes: Scope[] = [];

  static isModEvent(event?: api.UserEvent | null): api.PaneType | boolean {
    return event && (event.ctrlKey || event.metaKey) ? "tab" : false;
  }

  static listen(win: Window, workspaceScope: () => Scope) {
    const handle = (event: KeyboardEvent) => {
      if ((Keymap.scopes.at(-1) ?? workspaceScope()).handle(event) !== false) return;
      event.preventDefault();
      event.stopPropagation();
    };
    win.addEventListener("keydown", handle, true);
  }
}

/** Takes over the keys for an open list. Returns a function that releases them. */
export function takeListKeys(list: { step(by: number): void; choose(event: KeyboardEvent): void; close(): void }) {
  const scope = new Scope();
  scope.register([], "ArrowDown", () => (list.step(1), false));
  scope.register([], "ArrowUp", () => (list.step(-1), false));
  scope.register([], "Enter", (event) => (list.choose(event), false));
  scope.register([], "Escape", () => (list.close(), false));
  Keymap.scopes.push(scope);
  return () => void Keymap.scopes.splice(Keymap.scopes.indexOf(scope), 1);
}
