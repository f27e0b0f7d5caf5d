import { Multimap } from "../../domain/multimap";
import { nameOf } from "../../domain/paths";
import { withoutLinkTargets } from "../../notes/links";
import { type FileVersion } from "./file-version";
import { opposite, SIDES, type MatchedFile, type Side } from "./match-files";
import type { PlanMerge } from "./plan-merge";

/** Finds the files that one side deleted, and that stay because the other side changed them or has come to need them. */
export function restoreDeleted(merge: PlanMerge): void {
  for (const side of SIDES) {
    const isDeleted = (file: MatchedFile): boolean => !!file.base && !!file[side] && !file[opposite(side)];
    const deleted = merge.files.filter(isDeleted);
    if (deleted.length === 0) continue;
    const needs = (paths: readonly (string | undefined)[]): MatchedFile[] =>
      paths.flatMap((path) => merge.filesIn[side].get(path ?? "") ?? []).filter(isDeleted);

    const restored = new Set(deleted.filter((file) => isEdited(merge, file, side)));
    for (const file of restored) merge.conflicts.add(file, { kind: "deleted" });
    const needers = new Multimap<MatchedFile, string>();
    for (const file of merge.files) {
      const version = file[side];
      if (!version || isDeleted(file) || !isEdited(merge, file, side)) continue;
      for (const needed of new Set(needs([version.project, ...newLinks(merge, file, side)])))
        needers.add(needed, version.note?.title ?? nameOf(version.path));
    }
    for (const [file, by] of needers.entries()) {
      if (!restored.has(file)) merge.conflicts.add(file, { kind: "needed", by: by.toSorted() });
      restored.add(file);
    }
    // A set's loop also visits what is added on the way.
    for (const file of restored) {
      const { project, links, parts } = file[side]!;
      for (const needed of needs([project, ...links.map(({ path }) => path), ...parts])) restored.add(needed);
      merge.restored.add(file);
    }
  }
}

/** Where the links lead that a side has added to a note's properties. */
function newLinks(merge: PlanMerge, file: MatchedFile, side: Side): (string | undefined)[] {
  const old = new Multimap<string, unknown>();
  for (const { property, path = "" } of file.base?.links ?? []) old.add(property, merge.filesIn.base.get(path) ?? path);
  return (file[side]?.links ?? [])
    .filter(({ property, path = "" }) => !old.get(property).includes(merge.filesIn[side].get(path) ?? path))
    .map(({ path }) => path);
}

/** A link that only followed a rename is no edit. */
function isEdited(merge: PlanMerge, file: MatchedFile, side: Side): boolean {
  const { base } = file;
  const version = file[side];
  if (!base || !version) return true;
  const plain = ({ content }: FileVersion): string => withoutLinkTargets(content.replaceAll("\r\n", "\n"));
  const isMoved = base.path !== version.path && base.project === version.project;
  return isMoved || plain(base) !== plain(version) || newLinks(merge, file, side).length > 0;
}
