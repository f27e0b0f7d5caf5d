import { MarkdownView, type Plugin } from "obsidian";
import { itemAt, select } from "../../views/navigation/current-plan";
import type { LazyHost } from "../host/lazy-host";
import type { Settings } from "../settings/settings";
import { mayBeInPlan } from "../vault/project-notes";

/** When a note of a plan is opened, loads the plan and selects that note in the inspector and the views. */
export function followOpenNote(plugin: Plugin, lazyHost: LazyHost, settings: Settings): void {
  const { workspace } = plugin.app;
  const follow = (): void => {
    const file = workspace.getActiveViewOfType(MarkdownView)?.file;
    if (!file || !mayBeInPlan(plugin.app, lazyHost, file)) return;
    lazyHost.use((host) => {
      const found = settings.values.followsOpenNote ? itemAt(host, file.path) : undefined;
      if (found) select(host, found.plan, found.item);
    });
  };
  // Obsidian fires no `file-open` when the person returns from a view to the note that was open before it.
  plugin.registerEvent(workspace.on("active-leaf-change", follow));
  plugin.registerEvent(workspace.on("file-open", follow));
  workspace.onLayoutReady(follow);
}
