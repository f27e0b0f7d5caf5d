import { lstatSync } from "node:fs";
import { sep } from "node:path";
import { Refusal } from "../domain/refusal";

export function resolvePath(vault: string, path: string): string {
  if (/(?:^|[/\\])\.\.(?:[/\\]|$)/.test(path)) throw new Refusal("storage", `${path} is outside the vault.`);
  return vault + sep + path;
}

/** The absolute path for a write. No folder on the way may be a symbolic link, which could lead anywhere. */
export function resolveInside(vault: string, path: string): string {
  const absolute = resolvePath(vault, path);
  for (let at = path.indexOf("/"); at > 0; at = path.indexOf("/", at + 1)) {
    const folder = path.slice(0, at);
    if (lstatSync(vault + sep + folder, { throwIfNoEntry: false })?.isSymbolicLink()) {
      throw new Refusal(
        "storage",
        `${folder} is a symbolic link, and nothing is written through one. Make it a real folder.`,
      );
    }
  }
  return absolute;
}
