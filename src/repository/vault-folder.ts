import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { mayBeProject, readNote } from "../notes/read-note";
import { STATE_FOLDER } from "../store/storage";
import { pathWithin, realPathFrom } from "./path-spelling";
import { statsOf } from "./symlinks";

/** Source trees have folders named `plan` too. A vault has our folder or Obsidian's, or a project just below it. */
export function isVault(folder: string): boolean {
  if (!existsSync(folder)) return false;
  return [STATE_FOLDER, ".obsidian"].some((name) => statsOf(join(folder, name))) || hasProjectNote(folder, () => true);
}

/** Whether the `repo` of a project just below the vault is in this folder. */
export function hasProjectFor(vault: string, code: string): boolean {
  return hasProjectNote(vault, (name, text) => {
    const note = readNote(name, { text }, "");
    const repo = note?.type === "project" ? note.repo : undefined;
    return repo !== undefined && pathWithin(code, realPathFrom(vault, repo)) !== undefined;
  });
}

export function isEmptyOrMissing(folder: string): boolean {
  try {
    return readdirSync(folder).every((name) => name.startsWith("."));
  } catch {
    return !existsSync(folder);
  }
}

function hasProjectNote(vault: string, fits: (name: string, text: string) => boolean): boolean {
  const hasOne = (folder: string): boolean =>
    readdirSync(folder).some((name) => {
      if (!name.endsWith(".md") || !statsOf(join(folder, name))?.isFile()) return false;
      const text = readFileSync(join(folder, name), "utf8");
      return mayBeProject(text) && fits(name, text);
    });
  try {
    const entries = readdirSync(vault).map((name) => join(vault, name));
    return hasOne(vault) || entries.some((entry) => statsOf(entry)?.isDirectory() && hasOne(entry));
  } catch {
    return false;
  }
}
