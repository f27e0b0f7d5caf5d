import type { Plugin } from "obsidian";
import { currentPlan } from "../../views/navigation/current-plan";
import type { LazyHost } from "../host/lazy-host";
import type { Settings } from "../settings/settings";
import { openView } from "./open-view";

/** Shows progress in the status bar. It stays empty, and so hidden, until something else loads the plan. */
export function addStatusBar(plugin: Plugin, lazyHost: LazyHost, settings: Settings): void {
  const item = plugin.addStatusBarItem();
  item.addClass("mod-clickable");
  item.ariaLabel = "Open activity";
  item.dataset.tooltipPosition = "top";
  plugin.registerDomEvent(item, "click", () => void openView(plugin.app, "activity"));
  lazyHost.whenLoaded(async (host) => {
    const { progressText } = await import("./progress-text");
    const draw = (): void => {
      const plan = settings.values.showsStatusBar ? currentPlan(host) : undefined;
      item.setText(plan ? progressText(plan) : "");
    };
    plugin.register(host.subscribe(draw));
    plugin.register(host.selection.subscribe(draw));
    settings.onChange(draw);
    draw();
  });
}
