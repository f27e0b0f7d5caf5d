import { REQUIREMENT, type Item } from "../../domain/plan/item";
import { linksOf, type Link } from "./file-version";
import { opposite, SIDES, type MatchedFile } from "./match-files";
import type { PlanMerge } from "./plan-merge";

/** Makes each link in the merged properties lead where it did on the side that wrote it. */
export function repairLinks(merge: PlanMerge): void {
  for (const [item, file] of merge.items()) {
    const present = (): Link[] => linksOf(merge.overlay.planAround(item.path)!, item);
    const meant = SIDES.flatMap((side) =>
      (file[side]?.links ?? []).map((link) => ({
        ...link,
        wasDangling: !link.path,
        path: merge.pathAfter(side, link.path),
      })),
    ).sort((a, b) => ((a.path ?? "") < (b.path ?? "") ? 1 : -1));
    if (merge.restored.size > 0) linkToRestored(merge, item, file, present);
    const isReactivated = reactivate(merge, item, file, present());

    for (const { property, target, path } of present()) {
      const candidates = meant.filter((link) => link.property === property);
      if (path !== undefined && candidates.some((link) => link.path === path)) continue;
      // `mergeFiles` has updated real links, but not a title or an id that was typed without brackets.
      const origins = candidates.filter((link) => link.target === target);
      const to = origins[0]?.path;
      const isLeftOver =
        path === undefined && origins.length > 0 && (isReactivated || origins.every((link) => !link.wasDangling));
      // With no target left, a requirement would bind the whole project.
      const isLast = property === "applies_to" && present().filter((link) => link.property === property).length === 1;
      if (to !== undefined) {
        const isThere = present().some((link) => link.property === property && link.path === to);
        merge.overlay.relink(item, property, { target, path: isThere ? undefined : to });
      } else if (isLeftOver && !isLast && merge.overlay.relink(item, property, { target }))
        merge.adjustments.push({ kind: "unlinked", path: item.path, value: target });
    }
  }
}

/** Deleting a note took the links to it away. They come back with it. */
function linkToRestored(merge: PlanMerge, item: Item, file: MatchedFile, present: () => Link[]): void {
  for (const side of SIDES) {
    for (const { property, path } of file[side]?.links ?? []) {
      const target = merge.filesIn[side].get(path ?? "");
      if (!target || !merge.restored.has(target) || !file[opposite(side)] || property === "parent") continue;
      const to = merge.paths.get(target);
      const links = present().filter((link) => link.property === property);
      const isTaken = (property === "release" || property === "found_in") && links.length > 0;
      if (!isTaken && !links.some((link) => link.path === to)) merge.overlay.relink(item, property, { path: to });
    }
  }
}

/** Deleting all of a requirement's nodes retired it. If it has a node again, it binds again. */
function reactivate(merge: PlanMerge, item: Item, file: MatchedFile, links: readonly Link[]): boolean {
  const hasNode = (all: readonly Link[] = []): boolean =>
    all.some(({ property, path }) => property === "applies_to" && path);
  if (!REQUIREMENT.has(item) || item.note.status !== "retired" || !hasNode(links)) return false;
  for (const side of SIDES) {
    const note = file[side]?.note;
    const other = file[opposite(side)];
    const lostItsNodes = other?.links.some(({ property }) => property === "applies_to") && !hasNode(other.links);
    if (note?.type !== "requirement" || note.status === "retired" || !lostItsNodes) continue;
    merge.adjustments.push({ kind: "reactivated", path: item.path });
    return merge.overlay.set(item, { status: note.status });
  }
  return false;
}
