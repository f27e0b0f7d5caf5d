import { fixedFolder, listCovers, splitGlobs } from "./globs";
import { groupBy, Multimap } from "./multimap";

/** Finds the values whose `files` cover a path, without trying the globs that are about other folders. */
export class GlobIndex<T> {
  /** Values with the same globs are one entry, so that those are tried once. */
  private readonly byFolder = new Multimap<string, { globs: readonly string[]; values: T[] }>();
  private readonly positions: ReadonlyMap<T, number>;

  constructor(values: readonly T[], globsOf: (value: T) => readonly string[]) {
    const withGlobs = values.filter((value) => globsOf(value).length > 0);
    this.positions = new Map(withGlobs.map((value, at) => [value, at]));
    for (const alike of groupBy(withGlobs, (value) => globsOf(value).join("\n")).values()) {
      const entry = { globs: globsOf(alike[0]!), values: alike };
      for (const folder of new Set(splitGlobs(entry.globs).included.map(fixedFolder))) this.byFolder.add(folder, entry);
    }
  }

  /** In the order in which they were given. */
  covering(path: string): T[] {
    const folders = ["", ...[...`${path}/`.matchAll(/\//g)].map(({ index }) => path.slice(0, index))];
    return [...new Set(folders.flatMap((folder) => this.byFolder.get(folder)))]
      .flatMap(({ globs, values }) => (listCovers(globs, path) ? values : []))
      .sort((a, b) => this.positions.get(a)! - this.positions.get(b)!);
  }
}
