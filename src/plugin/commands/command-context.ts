import type { App } from "obsidian";
import type { Host } from "../../views/host";

export interface CommandContext {
  readonly app: App;
  readonly host: Host;
  /** An element of the window that dialogs open in. */
  readonly within: Element;
}
