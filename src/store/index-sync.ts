import { groupBy } from "../domain/multimap";
import { folderOf, foldName, nameOf } from "../domain/paths";
import { isCanvas, type Storage, type StoredFile } from "./storage";
import type { VaultIndex } from "./vault-index";
import { inBatches } from "./batches";

/** Holds the index against a scan: the files that are new or stamped differently, and those that it no longer finds. */
export async function compare(
  storage: Storage,
  index: VaultIndex,
  present: readonly string[],
): Promise<{ differing: string[]; unlisted: string[] }> {
  const stamped: string[] = [];
  const differing: string[] = [];
  for (const path of present) (index.stampOf(path) === undefined ? differing : stamped).push(path);
  await inBatches(
    stamped,
    (path) => storage.stamp(path),
    (path, stamp) => stamp !== index.stampOf(path) && differing.push(path),
  );
  const known = [...index.paths()];
  const stillThere = new Set(known.length > 0 ? present : []);
  return { differing, unlisted: known.filter((path) => !stillThere.has(path)) };
}

/** Where names ignore case, a file still answers to its old spelling, and only a scan tells which is the real one. */
export async function dropMisspelt(storage: Storage, index: VaultIndex, paths: readonly string[]): Promise<string[]> {
  const twins = paths.flatMap((path) => {
    const namesakes = index.has(path) ? index.pathsNamed(nameOf(path)) : [];
    const spellings = namesakes.length > 1 ? namesakes.filter((other) => foldName(other) === foldName(path)) : [];
    return spellings.length > 1 ? spellings : [];
  });
  if (twins.length === 0) return [];
  const present = new Set(await storage.scan());
  return twins.filter((path) => !present.has(path) && index.set(path, undefined));
}

/** Reads the paths into the index, and answers with those that a project can tell from before. */
export async function reread(storage: Storage, index: VaultIndex, paths: readonly string[]): Promise<string[]> {
  const changed: string[] = [];
  const fetch = (path: string): Promise<Partial<StoredFile> | undefined> => {
    const isForeign = isCanvas(path) || (storage.isSurelyNoProject?.(path) && !index.isInProject(path));
    return isForeign
      ? storage.stamp(path).then((stamp) => (stamp === undefined ? undefined : { stamp }))
      : storage.read(path);
  };
  const use = (path: string, file: Partial<StoredFile> | undefined): void => {
    if (index.set(path, file)) changed.push(path);
  };

  // A note named after its folder is most likely a project's. Reading those first saves reading its notes twice.
  const leads = (path: string): boolean => folderOf(path).endsWith(nameOf(path));
  const projectsBefore = index.projectsVersion;
  const leading = groupBy(paths, leads);
  await inBatches(leading.get(true) ?? [], fetch, use);
  await inBatches(leading.get(false) ?? [], fetch, use);
  for (let seen = projectsBefore; seen !== index.projectsVersion;) {
    seen = index.projectsVersion;
    await inBatches(index.unloadedPaths(), fetch, use);
  }
  return changed;
}
