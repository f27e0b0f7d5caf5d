import { Component, Notice, type Plugin } from "obsidian";
import { messageOf } from "../../domain/refusal";
import type { Settings } from "../settings/settings";
import type { Host } from "../../views/host";

/** Creates the `Host` on first use. Until then its code is not evaluated and no note is read. */
export class LazyHost {
  /** The host if it is loaded, for callers that can't wait, such as a menu. */
  current: Host | undefined;
  private loading: Promise<Host> | undefined;
  private readonly loadListeners: ((host: Host) => unknown)[] = [];
  private isUnloaded = false;

  constructor(
    private readonly plugin: Plugin,
    private readonly settings: Settings,
  ) {
    plugin.register(() => (this.isUnloaded = true));
  }

  /** Waits for Obsidian's layout, which waits for its views. A view that awaits this while opening would deadlock. */
  get(): Promise<Host> {
    return (this.loading ??= this.load());
  }

  /** Does something that the person asked for, and tells them if it fails. */
  use(work: (host: Host) => unknown): void {
    this.get()
      .then(work)
      .catch((error: unknown) => new Notice(messageOf(error)));
  }

  /** Registers a listener without triggering the load. */
  whenLoaded(listener: (host: Host) => unknown): void {
    this.loadListeners.push(listener);
  }

  private async load(): Promise<Host> {
    const { plugin } = this;
    await new Promise<void>((resolve) => plugin.app.workspace.onLayoutReady(resolve));
    const { openHost } = await import("./obsidian-host");
    // It joins the plugin only once the host is open. What is registered with an unloaded component is never removed.
    const owner = new Component();
    owner.load();
    try {
      const host = this.isUnloaded ? undefined : await openHost(plugin.app, owner, this.settings);
      if (!host || this.isUnloaded) {
        owner.unload();
        // Never resolving stops the callers from carrying on.
        return await new Promise(() => undefined);
      }
      plugin.addChild(owner);
      this.current = host;
      for (const listener of this.loadListeners) listener(host);
      return host;
    } catch (error) {
      owner.unload();
      this.loading = undefined;
      throw error;
    }
  }
}
