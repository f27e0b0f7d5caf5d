import { byShortestPath } from "./plan/order";
import { folderOf, foldName, isMarkdown, joinPath } from "./paths";

/** The file that Obsidian opens for a link: by exact path, then in the linking note's folder, then the shortest path. */
export function pickLinked<T extends { path: string }>(
  target: string,
  from: string,
  files: readonly T[],
): T | undefined {
  const ending = foldName(`/${withMd(target)}`);
  return (
    linkedByPath(target, from, files) ??
    files.filter((file) => foldName(file.path).endsWith(ending)).sort(byShortestPath)[0]
  );
}

/** The file whose path the target is, from the vault's root or else from the linking note's folder. */
export function linkedByPath<T extends { path: string }>(
  target: string,
  from: string,
  files: readonly T[],
): T | undefined {
  const at = (path: string): T | undefined =>
    files.find((file) => file.path === path) ?? files.find((file) => foldName(file.path) === foldName(path));
  return at(withMd(target).replace(/^\//, "")) ?? at(resolveRelative(from, withMd(target)));
}

const withMd = (target: string): string => (isMarkdown(target) ? target : `${target}.md`);

/** Where a relative path in the note at `from` leads. Above the vault, it starts with `../`. */
export function resolveRelative(from: string, relative: string): string {
  const parts: string[] = [];
  for (const part of joinPath(folderOf(from), relative).split("/")) {
    if (part === ".." && parts.length > 0 && parts.at(-1) !== "..") parts.pop();
    else if (part !== "." && part !== "") parts.push(part);
  }
  return parts.join("/");
}

/** The way from the note at `from` to a path. */
export function relativePath(from: string, path: string): string {
  const [folders, parts] = [from.split("/").slice(0, -1), path.split("/")];
  let shared = 0;
  while (shared < folders.length && shared < parts.length - 1 && folders[shared] === parts[shared]) shared++;
  return "../".repeat(folders.length - shared) + parts.slice(shared).join("/");
}
