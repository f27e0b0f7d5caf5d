import { TFolder, type TAbstractFile } from "obsidian";

/** Judges by the name, without reading. A folder qualifies if it has Backlog.md's `tasks` subfolder, or is one of specs. */
export function isImportable(file: TAbstractFile): boolean {
  if (!(file instanceof TFolder)) return /\.(?:md|csv|jsonl?)$/i.test(file.name);
  const isSign = (child: TAbstractFile): boolean =>
    child instanceof TFolder ? child.name === "tasks" : /^(?:tasks|spec)\.md$/i.test(child.name);
  return /^(?:specs|openspec|_bmad-output|adrs?|decisions)$/i.test(file.name) || file.children.some(isSign);
}

/** Few notes are plans, so only the likely ones have the import in their menu. */
export function looksLikePlan(file: TAbstractFile): boolean {
  return (
    isImportable(file) &&
    (!/\.md$/i.test(file.name) || /plan|roadmap|to-?do|backlog|tasks|kanban|board/i.test(file.name))
  );
}
