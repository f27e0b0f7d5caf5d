import type { Plugin } from "obsidian";
import type { Plan } from "../../domain/plan/plan";
import { statisticsOf } from "../../domain/statistics";
import { currentPlan } from "../../views/kit/current-plan";
import type { LazyHost } from "../host/lazy-host";
import type { Settings } from "../settings/settings";
import { openView } from "./open-view";

/** Empty, and so hidden, until something else has had the plan read. */
export function addStatusBar(plugin: Plugin, lazy: LazyHost, settings: Settings): void {
  const item = plugin.addStatusBarItem();
  item.addClass("mod-clickable");
  item.ariaLabel = "Open activity";
  item.dataset.tooltipPosition = "top";
  plugin.registerDomEvent(item, "click", () => void openView(plugin.app, "activity"));
  lazy.whenLoaded((host) => {
    const draw = (): void => {
      const plan = settings.values.showsStatusBar ? currentPlan(host) : undefined;
      item.setText(plan ? progressOf(plan) : "");
    };
    plugin.register(host.subscribe(draw));
    plugin.register(host.attention.subscribe(draw));
    settings.onChange(draw);
    draw();
  });
}

function progressOf(plan: Plan): string {
  const { overall, tasks } = statisticsOf(plan);
  const open = (["in-progress", "in-review", "blocked"] as const)
    .filter((status) => tasks[status] > 0)
    .map((status) => `${tasks[status]} ${status.replace("-", " ")}`);
  return [`${plan.project.title}: ${overall.done}/${overall.total} done`, ...open].join(" · ");
}
