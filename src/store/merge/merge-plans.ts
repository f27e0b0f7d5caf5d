import { foldName, nameOf } from "../../domain/paths";
import type { Named } from "../../domain/phrase";
import { NODE } from "../../domain/plan/item";
import { ancestorsOf, type PlanNode } from "../../domain/plan/node";
import { listOrNothing } from "../../domain/properties/value-types";
import { rollUp } from "../../domain/roll-up";
import type { MergedNote } from "../../notes/merge/merge-note";
import { isStale, toStore } from "../stored-statuses";
import type { VaultIndex } from "../vault-index";
import { restoreDeleted } from "./deletions";
import { readVersions } from "./file-version";
import { IndexOverlay, type Files } from "./index-overlay";
import { keepChecks, readCoverages } from "./keep-checks";
import { keepFlags } from "./keep-flags";
import { mapVersions, matchFiles, VERSIONS, type MatchedFile, type Versions } from "./match-files";
import { mergeFiles } from "./merge-files";
import { placeFiles, type Naming } from "./place-files";
import { named, PlanMerge, type Adjustment } from "./plan-merge";
import { askQuestions } from "./questions";
import { repairLinks } from "./repair-links";
import { repairTree } from "./repair-tree";

export interface MergedPlans {
  /** What turns the local files into the merged ones. Undefined deletes a file. */
  readonly changes: Map<string, string | undefined>;
  /** The tasks whose local start no longer counts. */
  readonly lostStarts: Named[];
  /** The new nodes that ask a person about conflicts. */
  readonly questions: Named[];
  readonly adjustments: Adjustment[];
}

/**
 * Merges two versions of a vault's projects. `versions` have the files that either side changed, and `index` has all
 * others. The index is changed on the way, and is as it was when this returns.
 */
export function mergePlans(versions: Versions<Files>, index: VaultIndex): MergedPlans {
  const paths = new Set(VERSIONS.flatMap((version) => [...versions[version].keys()]));
  const overlay = new IndexOverlay(index, paths);
  try {
    const merge = new PlanMerge(
      overlay,
      matchFiles(mapVersions((version) => readVersions(overlay, versions[version]))),
    );
    const coverages = readCoverages(merge, versions);
    restoreDeleted(merge);
    const namings = placeFiles(merge);
    const outcomes = mergeFiles(merge);
    storeNames(merge, namings);
    repairLinks(merge);
    repairTree(merge);
    storeRollUps(merge, outcomes);
    if (coverages) keepChecks(merge, coverages);
    keepFlags(merge);
    const questions = askQuestions(merge);

    const items = merge.items();
    for (const [{ path }, file] of items) {
      if (outcomes.get(file)?.needsReview) merge.adjustments.push({ kind: "review", path });
      if (merge.restored.has(file) && merge.conflicts.get(file).length === 0)
        merge.adjustments.push({ kind: "restored", path });
    }
    const isChanged = ([path, content]: [string, string | undefined]): boolean => content !== versions.local.get(path);
    return {
      changes: new Map([...overlay.contents].filter(isChanged)),
      lostStarts: items.flatMap(([item, file]) => (outcomes.get(file)?.lostStart === "local" ? named(item) : [])),
      questions,
      adjustments: merge.adjustments.map(({ kind, path, value }) => {
        const item = overlay.itemAt(path);
        return { kind, value, note: item ? named(item) : { id: path, title: path } };
      }),
    };
  } finally {
    overlay.restore();
  }
}

function storeNames({ overlay, paths }: PlanMerge, namings: ReadonlyMap<MatchedFile, Naming>): void {
  for (const [file, { id, title, formerName }] of namings) {
    const item = overlay.itemAt(paths.get(file)!);
    if (!item) continue;
    const name = nameOf(item.path);
    const formerNames = [...item.note.formerNames, formerName ?? ""].filter(
      (each) => foldName(each) !== foldName(name),
    );
    const isRight =
      item.title === title && (name === title) === !/^title:/m.test(item.note.text.slice(0, item.note.bodyStart));
    overlay.set(item, {
      ...(id && { id }),
      ...(!isRight && { title: name === title ? undefined : title }),
      former_names: listOrNothing(formerNames),
    });
  }
}

/** For the merged nodes, and for all that is or was above them. */
function storeRollUps(merge: PlanMerge, outcomes: ReadonlyMap<MatchedFile, Partial<MergedNote>>): void {
  const parentPaths = merge.files.flatMap((file) =>
    VERSIONS.flatMap(
      (version) =>
        merge.pathAfter(version, file[version]?.links.find(({ property }) => property === "parent")?.path) ?? [],
    ),
  );
  const nodes = [...new Set([...merge.paths.values(), ...parentPaths])].flatMap((path): PlanNode | [] => {
    const item = merge.overlay.itemAt(path);
    return item && NODE.has(item) ? item : [];
  });
  // Children first, since a parent's status is made from theirs.
  for (const node of [...new Set([...nodes, ...ancestorsOf(nodes)])].sort((a, b) => b.depth - a.depth)) {
    const own = outcomes.get(merge.fileAt(node.path) ?? {})?.own ?? node.rollUp.own;
    const isUnderstood = !node.note.faults.some(({ property }) => property === "status");
    if (isUnderstood && (own !== node.rollUp.own || isStale(node)))
      merge.overlay.set(node, toStore(node, rollUp(node, own)));
  }
}
