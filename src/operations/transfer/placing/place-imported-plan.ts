import type { Item } from "../../../domain/plan/item";
import type { ImportedPlan } from "../../../formats/imported-plan";
import type { PlanChange } from "../../../store/plan-change";
import { addText } from "./add-text";
import { followChangedKeys } from "./changed-keys";
import { importedFrom, refuseOtherPlan, titleMatching } from "./matching";
import { addNewFilesAsDocs } from "./new-files";
import { placeAttachments } from "./place-attachments";
import { placeBugs } from "./place-bugs";
import { placeDependencies } from "./place-dependencies";
import { placeNodes } from "./place-nodes";
import { placeRelease } from "./place-releases";
import { startPlacement, type Placement, type PlacementOptions } from "./placement";

/** Adds the items of an imported plan that the project doesn't have yet. */
export function placeImportedPlan(
  change: PlanChange,
  importedPlan: ImportedPlan,
  options: PlacementOptions,
): Placement {
  const { plan } = change;
  const imported = options.format ? importedFrom(plan, options.format, options.scope) : new Map<string, Item>();
  followChangedKeys(importedPlan, imported);
  refuseOtherPlan(importedPlan, imported);
  addNewFilesAsDocs(importedPlan, imported);
  const isDescribed =
    importedPlan.description !== "" && addText(change, options.parent ?? plan.project, importedPlan.description);
  const placement = startPlacement({
    ...options,
    change,
    imported,
    isDescribed,
    matchesByTitle: titleMatching(importedPlan, options.format),
  });
  for (const release of importedPlan.releases) placeRelease(placement, release);
  placeNodes(placement, importedPlan.nodes);
  placeBugs(placement, importedPlan.nodes);
  placeDependencies(placement, importedPlan.nodes);
  placeAttachments(placement, importedPlan);
  return placement;
}
