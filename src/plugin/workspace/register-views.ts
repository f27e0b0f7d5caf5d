import type { Plugin } from "obsidian";
import { VIEWS } from "../../views/catalog";
import { HOVER_SOURCE } from "../host/hover";
import type { LazyHost } from "../host/lazy-host";
import { leafTypeOf, openPlan, openView } from "./open-view";
import { createPlanView } from "./plan-view";
import { tabTitles } from "./tab-titles";

export function registerViews(plugin: Plugin, host: LazyHost): void {
  const titleOf = tabTitles(plugin, host);
  for (const view of VIEWS) {
    plugin.registerView(leafTypeOf(view.type), (leaf) => createPlanView(leaf, view, host, titleOf));
    plugin.addCommand({
      id: `open-${view.type}`,
      name: `Open ${view.title.toLowerCase()}`,
      icon: view.icon,
      callback: () => openView(plugin.app, view.type),
    });
  }
  plugin.addRibbonIcon("network", "Open the plan", () => openPlan(plugin.app));
  plugin.registerHoverLinkSource(HOVER_SOURCE, { display: plugin.manifest.name, defaultMod: true });
}
