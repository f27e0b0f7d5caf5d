import { coverageOf, hasAnyCheck, type Coverage } from "../../domain/checks/coverage";
import { settingChangesBetween } from "../../domain/checks/setting-changes";
import { reportLine, weakeningsBetween, type Weakening } from "../../domain/checks/weakenings";
import { REQUIREMENT } from "../../domain/plan/item";
import type { FileVersion } from "./file-version";
import type { Files } from "./index-overlay";
import { mapVersions, opposite, SIDES, type Side, type Versions } from "./match-files";
import type { PlanMerge } from "./plan-merge";

/** By project id. */
export type Coverages = Versions<ReadonlyMap<string, Coverage>>;

/** It takes a walk through the whole plan, so it is read only if both sides changed something that checks depend on. */
export function readCoverages(merge: PlanMerge, versions: Versions<Files>): Coverages | undefined {
  if (!SIDES.every((side) => mayAffectChecks(merge, side))) return undefined;
  const { overlay } = merge;
  const hasChecks = SIDES.some((side) => (overlay.show(versions[side]), overlay.index.plans.some(hasAnyCheck)));
  if (!hasChecks) return undefined;
  return mapVersions((version) => {
    overlay.show(versions[version]);
    return new Map(overlay.index.plans.map((plan) => [plan.project.id, coverageOf(plan)]));
  });
}

function mayAffectChecks({ files }: PlanMerge, side: Side): boolean {
  const relevant = ({ note, content }: Partial<FileVersion> = {}): unknown => {
    if (note?.type === "node")
      return JSON.stringify([note.parent, note.files, note.verify, note.status === "cancelled"]);
    return note?.type === "requirement" || note?.type === "project" ? content : undefined;
  };
  return files.some((file) => relevant(file.base) !== relevant(file[side]));
}

/**
 * Each side's own weakenings had a person's consent. One that only the merge makes, as when one side retires a rule to
 * which the other adds a check, has none.
 */
export function keepChecks(merge: PlanMerge, coverages: Coverages): void {
  for (const plan of merge.overlay.index.plans) {
    const before = mapVersions((version) => coverages[version].get(plan.project.id));
    const after = coverageOf(plan);
    const unasked = SIDES.flatMap((side): Weakening[] => {
      const [own, other] = [before[side], before[opposite(side)]];
      const meant = new Set((before.base && other ? weakeningsBetween(before.base, other) : []).map(({ key }) => key));
      const found = own ? weakeningsBetween(own, after).filter(({ key }) => !meant.has(key)) : [];
      const changes = own && found.length > 0 ? settingChangesBetween(own, after) : [];
      return found.map((each) => {
        const values = changes.filter(({ id }) => id === each.holder.id).map(({ text }) => text);
        return { ...each, text: reportLine({ weakens: [each.text], changes: values }) };
      });
    });
    const reactivated = new Set<string>();
    for (const { holder, text } of new Map(
      unasked.sort((a, b) => (a.text < b.text ? -1 : 1)).map((each) => [each.key, each]),
    ).values()) {
      const item = plan.byRef(holder.id) ?? plan.project;
      if (
        REQUIREMENT.has(item) &&
        item.note.status !== "active" &&
        item.targets.length + Number(item.projectWide) > 0
      ) {
        if (merge.overlay.set(item, { status: "active" })) reactivated.add(item.path);
      }
      merge.conflicts.add(item.path, { kind: "check", weakening: text, isKeptActive: reactivated.has(item.path) });
    }
  }
}
