import type { Item } from "../../../domain/plan/item";
import type { PlanNode } from "../../../domain/plan/node";

import type { PlanChange } from "../../../store/plan-change";

/**
 * Something in an imported plan that the project's rules don't allow. `build_hierarchy` refuses it; an import reports
 * it.
 */
export interface PlacementError {
  readonly kind:
    "missing parent" | "missing dependency" | "missing task" | "missing target" | "ambiguous name" | "loop" | "level";
  readonly item: string;
}

export interface PlacementOptions {
  /** The node that the imported plan's top items go under. */
  readonly parent?: PlanNode;
  /** For an import: the format's id, which starts each note's `source` property. */
  readonly format?: string;
  /** Which of the format's sources it is, where its keys don't tell. */
  readonly scope?: string;
  readonly progress?: (done: number) => void;
}

/** The state of adding an imported plan to a project. */
export interface Placement extends PlacementOptions {
  readonly change: PlanChange;
  /** The note that each of the imported plan's keys stands for, new or not. */
  readonly placed: Map<string, Item>;
  /** What earlier imports of this format made, by key. */
  readonly imported: ReadonlyMap<string, Item>;
  /** Whether a note that the project has may be taken for an imported item of the same title. */
  readonly matchesByTitle: (item: Item) => boolean;
  readonly created: Set<Item>;
  /** Notes that were already there. */
  readonly matched: Set<Item>;
  readonly errors: PlacementError[];
  /** The imported plan's own text was added to the parent or the project. */
  readonly isDescribed: boolean;
}

export function startPlacement(
  start: PlacementOptions & Pick<Placement, "change" | "imported" | "isDescribed" | "matchesByTitle">,
): Placement {
  return { ...start, placed: new Map(), created: new Set(), matched: new Set(), errors: [] };
}
