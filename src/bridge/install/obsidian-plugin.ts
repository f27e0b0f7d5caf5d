import { join } from "node:path";
import * as z from "zod";
import { id, version } from "../../../manifest.json";
import { asset } from "../assets";
import type { Location } from "../../repository/locate-vault";
import { safePath } from "../../repository/symlinks";
import { readJson, writeIfDifferent, writeJson } from "./settings-files";

export const PLUGIN_FOLDER = `.obsidian/plugins/${id}`;
/** The manifest comes last, so that an interrupted update is not taken for a finished one. */
const FILES = ["main.js", "styles.css", "manifest.json"];

/** Reads the vault's settings, and returns the step that installs, updates and enables the plugin. */
export function pluginStep({ vault, mainCode }: Location): () => Promise<string[]> {
  const folder = safePath(join(vault, PLUGIN_FOLDER), mainCode);
  const list = safePath(join(vault, ".obsidian/community-plugins.json"), mainCode);
  for (const name of FILES) safePath(join(folder, name), mainCode);
  const enabled = readJson(list, z.array(z.string())) ?? [];
  const installed = readJson(join(folder, "manifest.json"), z.object({ version: z.string() }))?.version;

  return async () => {
    const done: string[] = [];
    if (installed && installed.split("-")[0]!.localeCompare(version, "en", { numeric: true }) > 0) {
      done.push(`Kept the Obsidian plugin ${installed}, which is newer than this ${version}`);
    } else {
      let changed = false;
      for (const name of FILES) changed = writeIfDifferent(join(folder, name), (await asset(name))!) || changed;
      if (changed)
        done.push(
          installed
            ? `Updated the Obsidian plugin to ${version}; reload Obsidian if it is open`
            : "Installed the Obsidian plugin",
        );
    }
    if (!enabled.includes(id)) writeJson(list, [...enabled, id]);
    return done.length === 0 && !enabled.includes(id) ? ["Enabled the Obsidian plugin"] : done;
  };
}
