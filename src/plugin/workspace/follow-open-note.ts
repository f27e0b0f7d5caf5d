import { MarkdownView, type Plugin } from "obsidian";
import { itemAt, select } from "../../views/navigation/current-plan";
import type { LazyHost } from "../host/lazy-host";
import type { Settings } from "../settings/settings";
import { mayBeInPlan } from "./plan-notes";

/** Opening a note of the plan has the plan read, and selects the note for the inspector and the views. */
export function followOpenNote(plugin: Plugin, lazy: LazyHost, settings: Settings): void {
  const { workspace } = plugin.app;
  const follow = (): void => {
    const file = workspace.getActiveViewOfType(MarkdownView)?.file;
    if (!file || !mayBeInPlan(plugin.app, lazy, file)) return;
    lazy.use((host) => {
      const found = settings.values.followsOpenNote ? itemAt(host, file.path) : undefined;
      if (found) select(host, found.plan, found.item);
    });
  };
  // Going back from a view to the note that was open before it is no `file-open`.
  plugin.registerEvent(workspace.on("active-leaf-change", follow));
  plugin.registerEvent(workspace.on("file-open", follow));
  workspace.onLayoutReady(follow);
}
