import { TFile, type App, type CachedMetadata } from "obsidian";
import { itemAt } from "../../views/navigation/current-plan";
import type { LazyHost } from "../host/lazy-host";

// Guesses from Obsidian's metadata cache, made without reading any note. The cache lags behind the files.

function hasProperty(cache: CachedMetadata | null, name: RegExp): boolean {
  return Object.keys(cache?.frontmatter ?? {}).some((key) => name.test(key));
}

/** Also true for frontmatter that Obsidian couldn't parse, since that could be a project's. */
export function mayBeProject(cache: CachedMetadata): boolean {
  return cache.frontmatter ? hasProperty(cache, /^architect$/i) : cache.sections?.[0]?.type === "yaml";
}

export function isSurelyNoProject({ metadataCache }: App, path: string): boolean {
  const cache = metadataCache.getCache(path);
  return cache !== null && !mayBeProject(cache);
}

function seemsPartOfPlan({ metadataCache }: App, file: TFile): boolean {
  if (!hasProperty(metadataCache.getFileCache(file), /^(?:type|parent|architect)$/i)) return false;
  for (let folder = file.parent; folder; folder = folder.parent) {
    const notes = folder.children.filter((child) => child instanceof TFile);
    if (notes.some((note) => hasProperty(metadataCache.getFileCache(note), /^architect$/i))) return true;
  }
  return false;
}

/** Exact once the plan is loaded. Before that, a guess from Obsidian's metadata cache. */
export function mayBeInPlan(app: App, { current }: LazyHost, file: TFile): boolean {
  return current ? itemAt(current, file.path) !== undefined : seemsPartOfPlan(app, file);
}
