import type { Plugin } from "obsidian";
import { VIEWS } from "../../views/catalog";
import { currentPlan } from "../../views/navigation/current-plan";
import type { ViewDefinition } from "../../views/view";
import type { LazyHost } from "../host/lazy-host";
import { leafTypeOf } from "./open-view";

/** Returns a function that gives a tab's title, and keeps the count in the open tabs' titles current. */
export function tabTitles(plugin: Plugin, lazyHost: LazyHost): (view: ViewDefinition) => string {
  let waiting = 0;
  lazyHost.whenLoaded(async (host) => {
    const { waitingCount } = await import("../../domain/waiting-on-person");
    const update = (): void => {
      const plan = currentPlan(host);
      const before = waiting;
      waiting = plan ? waitingCount(plan) : 0;
      if (waiting === before) return;
      const leaves = VIEWS.filter((view) => view.showsWaitingCount).flatMap(({ type }) =>
        plugin.app.workspace.getLeavesOfType(leafTypeOf(type)),
      );
      // Obsidian's public API asks a view for its title only when its state is set.
      for (const leaf of leaves) void leaf.setViewState(leaf.getViewState());
    };
    plugin.register(host.subscribe(update));
    plugin.register(host.selection.subscribe(update));
    update();
  });
  return ({ title, showsWaitingCount }) => (showsWaitingCount && waiting > 0 ? `${title} (${waiting})` : title);
}
