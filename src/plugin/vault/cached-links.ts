import type { App } from "obsidian";
import { foldName, nameOf } from "../../domain/paths";

/** The metadata cache is not trusted to have caught up with a note edited more recently than this. */
const CACHE_LAG_MS = 60_000;

/** True if Obsidian's metadata cache shows that the note links to none of `names`, which must be case-folded. */
export function surelyLinksToNone({ vault, metadataCache }: App, path: string, names: ReadonlySet<string>): boolean {
  const file = vault.getFileByPath(path);
  const cache = file?.extension === "md" ? metadataCache.getFileCache(file) : null;
  if (!file || !cache || Date.now() - file.stat.mtime < CACHE_LAG_MS) return false;
  const { links = [], embeds = [], frontmatterLinks = [] } = cache;
  return [...links, ...embeds, ...frontmatterLinks].every(
    // A percent-encoded link could be to any name.
    ({ link }) => !link.includes("%") && !names.has(foldName(nameOf(link.replace(/#.*/, "").trim()))),
  );
}
