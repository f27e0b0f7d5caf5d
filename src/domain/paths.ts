const SLASH = 47;
const NOT_ASCII = /[\u0080-\uffff]/;

/** `lastIndexOf` leaves compiled code, which shows at the start of a large plan. */
function lastSlashIn(path: string): number {
  let at = path.length - 1;
  while (at >= 0 && path.charCodeAt(at) !== SLASH) at--;
  return at;
}

/** The folder of a vault path; the vault's root is "". */
export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, lastSlashIn(path)));
}

/** The file name without its folder or `.md`. */
export function nameOf(path: string): string {
  return path.slice(lastSlashIn(path) + 1, isMarkdown(path) ? -3 : undefined);
}

export function isMarkdown(path: string): boolean {
  return path.endsWith(".md") || path.slice(-3).toLowerCase() === ".md";
}

export function joinPath(...parts: string[]): string {
  return parts.filter(Boolean).join("/");
}

export function isInside(path: string, folder: string): boolean {
  return folder === "" || path.startsWith(`${folder}/`);
}

/** Whether a note is among those of its project that were shipped. */
export function isInArchive(path: string, projectFolder: string): boolean {
  return isInside(path, joinPath(projectFolder, "Archive"));
}

/** Names that differ only in case or Unicode form are one name, to Obsidian and to most file systems. */
export function foldName(name: string): string {
  const lower = name.toLowerCase();
  return NOT_ASCII.test(lower) ? lower.normalize() : lower;
}
