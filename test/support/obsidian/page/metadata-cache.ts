import type * as api from "obsidian";
import { parse } from "yaml";
import { Events } from "./events";
import { LAG_MS } from "./remote";
import { asReal } from "./strict";
import type { Vault } from "./vault";

/** Lags behind every write, and says nothing of a rename. */
export class MetadataCache extends Events implements Partial<api.MetadataCache> {
  private readonly caches = new WeakMap<api.TAbstractFile, api.CachedMetadata>();

  constructor(private readonly vault: Vault) {
    super();
  }

  load() {
    for (const file of this.vault.getFiles()) this.index(file);
    const later = (file: api.TFile) =>
      setTimeout(() => this.index(file) && this.trigger("changed", file, "", this.getFileCache(file)), LAG_MS);
    this.vault.on("create", later);
    this.vault.on("modify", later);
  }

  getFileCache(file: api.TFile) {
    return this.caches.get(file) ?? null;
  }

  getCache(path: string) {
    const file = this.vault.getFileByPath(path);
    return file && this.getFileCache(file);
  }

  getFirstLinkpathDest(link: string) {
    const named = this.vault
      .getFiles()
      .filter(({ path }) => [link, `${link}.md`].some((end) => `/${path}`.endsWith(`/${end}`)));
    return named.sort((a, b) => a.path.length - b.path.length)[0] ?? null;
  }

  private index(file: api.TFile) {
    const text = this.vault.texts.get(file);
    if (text === undefined) return false;
    const yaml = /^\uFEFF?---\r?\n([^]*?\n)---/.exec(text)?.[1];
    let frontmatter: api.FrontMatterCache | undefined;
    this.caches.set(file, {
      sections: [asReal<api.SectionCache>({ type: yaml === undefined ? "paragraph" : "yaml" })],
      links: [...text.matchAll(/\[\[([^\]|]+)|\]\(([^)]+)\)/g)].map(([, wiki, url]) =>
        asReal<api.LinkCache>({ link: wiki ?? url }),
      ),
      // On demand, so that a large vault opens quickly.
      get frontmatter() {
        try {
          return (frontmatter ??= parse(yaml ?? "", { logLevel: "error" }) ?? undefined);
        } catch {
          return undefined;
        }
      },
    });
    return true;
  }
}
