import { TFile, type Menu, type Plugin, type TAbstractFile } from "obsidian";
import { isCanvas } from "../../store/storage";
import type { LazyHost } from "../host/lazy-host";
import { mayBeInPlan } from "../vault/project-notes";
import { menuPositionAfterClick } from "./command-context";
import type * as FileActions from "./file-actions";
import { looksLikePlan } from "./importable";

/** Our entries in the menus of a file and of its editor. Opening such a menu reads no note. */
export function registerMenus(plugin: Plugin, lazyHost: LazyHost): void {
  const { app } = plugin;
  const fill = (menu: Menu, file: TAbstractFile): void => {
    const add = (title: string, icon: string, action: keyof typeof FileActions): unknown =>
      menu.addItem((item) =>
        item
          .setTitle(title)
          .setIcon(icon)
          .setSection("action")
          .onClick((event) => {
            const place = menuPositionAfterClick(event);
            lazyHost.use(async (host) => (await import("./file-actions"))[action](file, { app, host, ...place }));
          }),
      );
    if (file instanceof TFile && mayBeInPlan(app, lazyHost, file)) {
      add("Show in the plan", "network", "showInPlan");
      add("Plan actions…", "ellipsis", "showActions");
    } else if (isCanvas(file.path)) {
      add("Add to the plan…", "blocks", "applyCanvas");
    } else if (looksLikePlan(file)) {
      add("Import as a plan…", "import", "importFrom");
    }
  };
  plugin.registerEvent(app.workspace.on("file-menu", fill));
  plugin.registerEvent(app.workspace.on("editor-menu", (menu, _editor, { file }) => file && fill(menu, file)));
}
