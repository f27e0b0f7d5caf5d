import { TFolder, type TAbstractFile } from "obsidian";

/** Judges by the name, without reading. A folder qualifies if it has Backlog.md's `tasks` subfolder. */
export function isImportable(file: TAbstractFile): boolean {
  if (!(file instanceof TFolder)) return /\.(?:md|csv|jsonl?)$/i.test(file.name);
  return file.children.some((child) => child instanceof TFolder && child.name === "tasks");
}

/** Few notes are plans, so only the likely ones have the import in their menu. */
export function looksLikePlan(file: TAbstractFile): boolean {
  return isImportable(file) && (!/\.md$/i.test(file.name) || /plan|roadmap|to-?do|backlog|tasks/i.test(file.name));
}
