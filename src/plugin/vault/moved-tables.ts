import { Notice, TFile, TFolder, type Plugin, type Vault } from "obsidian";
import { messageOf } from "../../domain/refusal";

/** Obsidian's renames update links, but not the folder that a project's table from release 0.1.0 names. */
export function updateMovedTables(plugin: Plugin): void {
  const { vault } = plugin.app;
  plugin.registerEvent(
    vault.on("rename", (folder, oldPath) => {
      for (const file of folder instanceof TFolder ? folder.children : []) {
        if (file instanceof TFile && file.extension === "base")
          updateTable(vault, file, oldPath).catch((error: unknown) => new Notice(messageOf(error)));
      }
    }),
  );
}

async function updateTable(vault: Vault, table: TFile, oldFolder: string): Promise<void> {
  const { fixedFolderIn, withoutFixedFolder } = await import("../../operations/project/base-table");
  if (fixedFolderIn(await vault.read(table)) !== oldFolder) return;
  await vault.process(table, (text) => withoutFixedFolder(text, table.path));
  new Notice(`${table.name} now follows its folder.`);
}
