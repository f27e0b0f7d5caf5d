import { Plugin } from "obsidian";
import { LazyHost } from "./host/lazy-host";
import { registerViews } from "./workspace/register-views";

export default class VaultArchitect extends Plugin {
  override onload(): void {
    const host = new LazyHost(this);
    registerViews(this, host);
  }
}
