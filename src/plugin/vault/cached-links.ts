import type { App } from "obsidian";
import { foldName, nameOf } from "../../domain/paths";

/** The metadata cache is not trusted to have caught up with a note edited more recently than this. */
const SETTLED_MS = 60_000;

/** From the cache that Obsidian's own renames go by. `names` are folded. */
export function surelyLinksToNone({ vault, metadataCache }: App, path: string, names: ReadonlySet<string>): boolean {
  const file = vault.getFileByPath(path);
  const cache = file?.extension === "md" ? metadataCache.getFileCache(file) : null;
  if (!file || !cache || Date.now() - file.stat.mtime < SETTLED_MS) return false;
  const { links = [], embeds = [], frontmatterLinks = [] } = cache;
  return [...links, ...embeds, ...frontmatterLinks].every(
    // A name with escapes in it could be any.
    ({ link }) => !link.includes("%") && !names.has(foldName(nameOf(link.replace(/#.*/, "").trim()))),
  );
}
