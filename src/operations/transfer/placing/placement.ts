import type { Item } from "../../../domain/plan/item";
import type { PlanNode } from "../../../domain/plan/node";

import type { PlanChange } from "../../../store/plan-change";

/** Something that a sketch asks for and the plan can't hold. `build_hierarchy` refuses it; an import reports it. */
export interface PlacementError {
  readonly kind:
    "missing parent" | "missing dependency" | "missing task" | "missing target" | "ambiguous name" | "loop" | "level";
  readonly item: string;
}

export interface PlacementOptions {
  /** The node that the sketch's top items go under. */
  readonly parent?: PlanNode;
  /** For an import: the format's id, which starts each note's `source` property. */
  readonly format?: string;
  readonly progress?: (done: number) => void;
}

/** A sketch on its way into a plan. */
export interface Placement extends PlacementOptions {
  readonly change: PlanChange;
  /** The note that each of the sketch's keys stands for, new or not. */
  readonly placed: Map<string, Item>;
  /** What earlier imports of this format made, by key. */
  readonly imported: ReadonlyMap<string, Item>;
  readonly created: Set<Item>;
  /** Notes that were already there. */
  readonly matched: Set<Item>;
  readonly errors: PlacementError[];
  /** The sketch's own text was added to the parent or the project. */
  readonly isDescribed: boolean;
}

export function startPlacement(
  start: PlacementOptions & Pick<Placement, "change" | "imported" | "isDescribed">,
): Placement {
  return { ...start, placed: new Map(), created: new Set(), matched: new Set(), errors: [] };
}
