import type { App, HoverParent } from "obsidian";

/** Our entry in the settings of the Page preview plugin. */
export const HOVER_SOURCE = "vault-architect";

const hoverParent: HoverParent = { hoverPopover: null };

export function previewLink(app: App, linktext: string, sourcePath: string, event: Event, targetEl: Element): void {
  app.workspace.trigger("hover-link", { event, source: HOVER_SOURCE, hoverParent, targetEl, linktext, sourcePath });
}
