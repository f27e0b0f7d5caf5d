import type * as api from "obsidian";
import { Strict } from "./strict";

// eslint-disable-next-line @typescript-eslint/no-explicit-any -- Each event has arguments of its own.
type Callback = (...data: any[]) => unknown;
interface Ref {
  events: Events;
  name: string;
  callback: Callback;
}

export class Events extends Strict implements Partial<api.Events> {
  readonly refs = new Set<api.EventRef>();

  on(name: string, callback: Callback): api.EventRef {
    const ref: Ref = { events: this, name, callback };
    this.refs.add(ref);
    return ref;
  }

  offref(ref: api.EventRef) {
    this.refs.delete(ref);
  }

  trigger(name: string, ...data: unknown[]) {
    for (const ref of [...this.refs] as Ref[]) if (ref.name === name) ref.callback(...data);
  }
}

/** As in Obsidian, what is registered after an unload is never cleared up. */
export class Component extends Strict implements Partial<api.Component> {
  private _loaded = false;
  private _children: api.Component[] = [];
  private _cleanups: (() => unknown)[] = [];

  load() {
    if (this._loaded) return;
    this._loaded = true;
    const loading = this.onload();
    for (const child of [...this._children]) child.load();
    return loading;
  }

  onload(): void | Promise<void> {}

  unload() {
    if (!this._loaded) return;
    this._loaded = false;
    for (const child of this._children.splice(0).reverse()) child.unload();
    for (const cleanup of this._cleanups.splice(0).reverse()) cleanup();
    this.onunload();
  }

  onunload() {}

  addChild<T extends api.Component>(child: T) {
    this._children.push(child);
    if (this._loaded) child.load();
    return child;
  }

  removeChild<T extends api.Component>(child: T) {
    this._children = this._children.filter((other) => other !== child);
    child.unload();
    return child;
  }

  register(cleanup: () => unknown) {
    this._cleanups.push(cleanup);
  }

  registerEvent(ref: api.EventRef) {
    this.register(() => (ref as Ref).events.offref(ref));
  }

  registerDomEvent(target: EventTarget, type: string, listener: Callback) {
    target.addEventListener(type, listener);
    this.register(() => target.removeEventListener(type, listener));
  }
}
