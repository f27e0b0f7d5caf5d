import { byShortestPath } from "./plan/order";
import { folderOf, foldName, isMarkdown, joinPath } from "./paths";

/** The file that Obsidian opens for a link: by exact path, then in the linking note's folder, then the shortest path. */
export function pickLinked<T extends { path: string }>(
  target: string,
  from: string,
  files: readonly T[],
): T | undefined {
  const wanted = isMarkdown(target) ? target : `${target}.md`;
  const at = (path: string): T | undefined =>
    files.find((file) => file.path === path) ?? files.find((file) => foldName(file.path) === foldName(path));
  const ending = foldName(`/${wanted}`);
  return (
    at(wanted.replace(/^\//, "")) ??
    at(withoutDots(joinPath(folderOf(from), wanted))) ??
    files.filter((file) => foldName(file.path).endsWith(ending)).sort(byShortestPath)[0]
  );
}

function withoutDots(path: string): string {
  const parts: string[] = [];
  for (const part of path.split("/")) {
    if (part === "..") parts.pop();
    else if (part !== ".") parts.push(part);
  }
  return parts.join("/");
}
