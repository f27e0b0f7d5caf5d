/** The folder of a vault path; the vault's root is "". */
export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf("/")));
}

/** The last part of a path, with its extension. */
export function baseNameOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** The file name without its folder or `.md`. */
export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1, isMarkdown(path) ? -3 : undefined);
}

export function isMarkdown(path: string): boolean {
  return path.slice(-3).toLowerCase() === ".md";
}

export function joinPath(...parts: string[]): string {
  return parts.filter(Boolean).join("/");
}

export function isInside(path: string, folder: string): boolean {
  return folder === "" || path.startsWith(`${folder}/`);
}

/** Whether a note is in its project's Archive folder, where shipping moves it. */
export function isInArchive(path: string, projectFolder: string): boolean {
  return isInside(path, joinPath(projectFolder, "Archive"));
}

/** Names that differ only in case or Unicode form are one name, to Obsidian and to most file systems. */
export function foldName(name: string): string {
  return name.toLowerCase().normalize();
}

/** Where iCloud has removed a note from the device, it leaves this in its place. */
export function isCloudPlaceholder(path: string): boolean {
  return /(?:^|\/)\.[^/]+\.md\.icloud$/i.test(path);
}

/** A file that may be meant as a note, but that Obsidian takes for none. macOS's `._` and Emacs's `.#` files are not. */
export function isMisnamedNote(path: string): boolean {
  const name = baseNameOf(path);
  if (name.startsWith(".")) return (isMarkdown(name) && !/^\.[_#]/.test(name)) || isCloudPlaceholder(name);
  return /\.(?:markdown|mdown|mkd|md\.txt)$/i.test(name);
}
