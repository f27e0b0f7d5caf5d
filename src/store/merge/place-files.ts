import { digest } from "../../domain/ids";
import { groupBy } from "../../domain/multimap";
import { baseNameOf, folderOf, foldName, isInside, joinPath, nameOf } from "../../domain/paths";
import type { NoteChanges } from "../../domain/properties/tables";
import { fileNameFor, withSuffix } from "../../notes/file-names";
import { changedSide } from "../../notes/merge/sides";
import { pathInProject, type FileVersion } from "./file-version";
import { opposite, SIDES, type MatchedFile, type Side } from "./match-files";
import type { PlanMerge } from "./plan-merge";

/** What a note's properties have to say about its name, where the merge chose that. */
export type Naming = Pick<NoteChanges, "id" | "title"> & { readonly title: string; readonly formerName?: string };

const anyVersion = (file: MatchedFile): FileVersion => (file.remote ?? file.local)!;

/** Decides where each file ends up. Its folder and its name merge apart, so one side may ship what the other renames. */
export function placeFiles(merge: PlanMerge): Map<MatchedFile, Naming> {
  const namings = new Map<MatchedFile, Naming>();
  const staying = merge.files.filter((file) => !file.base || (file.local && file.remote) || merge.restored.has(file));
  const projectFolders = new Map<MatchedFile, string>();
  for (const file of staying.filter((each) => anyVersion(each).note?.type === "project")) {
    const folderIn = ({ path }: FileVersion): string => folderOf(path);
    projectFolders.set(file, folderIn(file[sideFor(file, folderIn)]!));
  }

  for (const file of staying) {
    // A file follows its project's folder, also if only the other side moved that.
    const folderIn = (each: FileVersion, version: "base" | Side): string => {
      const moved = projectFolders.get(merge.filesIn[version].get(each.project ?? "") ?? {});
      return folderOf(moved === undefined ? each.path : joinPath(moved, pathInProject(each)));
    };
    const folderSide = sideFor(file, folderIn);
    const nameSide = sideFor(file, ({ path, note }) => `${baseNameOf(path)}\n${note?.title}`);
    merge.paths.set(file, joinPath(folderIn(file[folderSide]!, folderSide), baseNameOf(file[nameSide]!.path)));

    const [kept, other, base] = [file[nameSide], file[opposite(nameSide)], file.base].map((each) => each?.note);
    if (!kept || !other || (kept.title === other.title && nameOf(kept.path) === nameOf(other.path))) continue;
    const hasOwnName = nameOf(other.path) !== nameOf(base?.path ?? "");
    namings.set(file, { title: kept.title, formerName: hasOwnName ? nameOf(other.path) : undefined });
    if (other.title !== base?.title && other.title !== kept.title)
      merge.conflicts.add(file, { kind: "property", key: "title", kept: kept.title, other: other.title });
  }
  separateNamesakes(merge, namings);
  return namings;
}

/** The side that changed a value. If both did, the one whose value sorts first. */
function sideFor(file: MatchedFile, valueOf: (version: FileVersion, name: "base" | Side) => string): Side {
  if (!file.local || !file.remote) return file.local ? "local" : "remote";
  const [first, second] = [valueOf(file.local, "local"), valueOf(file.remote, "remote")];
  const side = changedSide({ base: file.base && valueOf(file.base, "base"), first, second });
  return (side ? side === "first" : first < second) ? "local" : "remote";
}

/** Of the notes that have come to share a name, one keeps it. The others are named as the tools would have: `Cart (9q2m)`. */
function separateNamesakes(merge: PlanMerge, namings: Map<MatchedFile, Naming>): void {
  const { paths, overlay } = merge;
  const keyOf = (file: MatchedFile): string => foldName(nameOf(paths.get(file)!));
  const idOf = (file: MatchedFile): string => anyVersion(file).note?.id ?? digest(anyVersion(file).path);
  const unchangedNamed = (name: string): string[] =>
    overlay.index.pathsNamed(name).filter((path) => !overlay.contents.has(path));
  const byName = groupBy(paths.keys(), keyOf);
  // The note that had the name keeps it, since files that didn't change may link to it. A broken one can't store a title.
  const rank = (file: MatchedFile): string =>
    [
      foldName(nameOf(file.base?.path ?? "")) !== keyOf(file),
      !anyVersion(file).note?.broken,
      idOf(file),
      paths.get(file),
    ].join();

  for (const [, namesakes] of [...byName].sort(([a], [b]) => (a < b ? -1 : 1))) {
    const keepers: MatchedFile[] = [];
    for (const file of namesakes.toSorted((a, b) => (rank(a) < rank(b) ? -1 : 1))) {
      const path = paths.get(file)!;
      const isNewPath = SIDES.every((side) => file[side]?.path !== path);
      const isOccupied = isNewPath && unchangedNamed(nameOf(path)).some((each) => foldName(each) === foldName(path));
      if (!isOccupied && !keepers.some((keeper) => clash(merge, keeper, file))) {
        keepers.push(file);
        continue;
      }
      const { note } = anyVersion(file);
      const title = namings.get(file)?.title ?? note?.title;
      const isFree = (each: string): boolean =>
        !byName.has(foldName(nameOf(each))) && unchangedNamed(nameOf(each)).length === 0;
      const renamed = freePath(
        title === undefined ? path : joinPath(folderOf(path), `${fileNameFor(title)}.md`),
        idOf(file),
        isFree,
      );
      paths.set(file, renamed);
      byName.set(keyOf(file), []);
      if (note && title) namings.set(file, { ...namings.get(file), title, id: note.id });
      merge.adjustments.push({ kind: "renamed", path: renamed, value: renamed });
    }
  }
}

/** Two notes of one project may share a name only if they already did on one side. */
function clash({ paths }: PlanMerge, a: MatchedFile, b: MatchedFile): boolean {
  const [one, other] = [paths.get(a)!, paths.get(b)!];
  if (SIDES.some((side) => a[side]?.path === one && b[side]?.path === other)) return false;
  if (foldName(one) === foldName(other)) return true;
  const hadName = (file: MatchedFile, side: Side): boolean =>
    foldName(nameOf(file[side]?.path ?? "")) === foldName(nameOf(one));
  const isInProjectOf = (file: MatchedFile, path: string): boolean =>
    SIDES.some((side) => file[side]?.note !== undefined && isInside(path, folderOf(file[side].project!)));
  return (
    isInProjectOf(a, other) && isInProjectOf(b, one) && !SIDES.some((side) => hadName(a, side) && hadName(b, side))
  );
}

/** `path` with a suffix that is made from `id`, so that every clone chooses the same. */
export function freePath(path: string, id: string, isFree: (path: string) => boolean): string {
  for (let suffix = /[0-9a-z]{4}$/.exec(id)?.[0] ?? digest(id); ; suffix = digest(suffix)) {
    const [, stem = "", extension = ""] = /^(.*?)(\.[^./]*)?$/s.exec(path) ?? [];
    const candidate = withSuffix(stem, suffix) + extension;
    if (isFree(candidate)) return candidate;
  }
}
