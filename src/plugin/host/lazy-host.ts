import { Component, Notice, type Plugin } from "obsidian";
import { messageOf } from "../../domain/refusal";
import type { Settings } from "../settings/settings";
import type { Host } from "../../views/host";

/** The way to the `Host`. Until something asks for it, its code is not evaluated and no note is read. */
export class LazyHost {
  /** For those who have to answer at once, such as a menu. */
  current: Host | undefined;
  private loading: Promise<Host> | undefined;
  private readonly waiting: ((host: Host) => unknown)[] = [];
  private isUnloaded = false;

  constructor(
    private readonly plugin: Plugin,
    private readonly settings: Settings,
  ) {
    plugin.register(() => (this.isUnloaded = true));
  }

  /** It waits for the layout, which waits for its views: a view must not await this while it opens. */
  get(): Promise<Host> {
    return (this.loading ??= this.load());
  }

  /** Does something that the person asked for, and tells them if it fails. */
  use(work: (host: Host) => unknown): void {
    this.get()
      .then(work)
      .catch((error: unknown) => new Notice(messageOf(error)));
  }

  /** Does not ask for it. */
  whenLoaded(listener: (host: Host) => unknown): void {
    this.waiting.push(listener);
  }

  private async load(): Promise<Host> {
    const { plugin } = this;
    await new Promise<void>((resolve) => plugin.app.workspace.onLayoutReady(resolve));
    const { openHost } = await import("./obsidian-host");
    const owner = plugin.addChild(new Component());
    try {
      const host = this.isUnloaded ? undefined : await openHost(plugin.app, owner, this.settings);
      // Whoever asked is gone with the plugin, and is owed no answer.
      if (!host || this.isUnloaded) return await new Promise(() => undefined);
      this.current = host;
      for (const listener of this.waiting) listener(host);
      return host;
    } catch (error) {
      plugin.removeChild(owner);
      this.loading = undefined;
      throw error;
    }
  }
}
