import type { PlanNode } from "../../domain/plan/node";
import { cardBox, cellAt, type Box, type Cell, type Layout } from "./layout";

/** A card in its place, measured from the first cell. */
export interface Spot {
  readonly card: PlanNode;
  readonly cell: Cell;
  readonly box: Box;
}

export function* spotsOf(layout: Layout): Generator<Spot> {
  for (const lane of layout.lanes) {
    for (const track of lane.folded ? [] : layout.releases) {
      const cell = cellAt(layout, lane, track);
      for (const [index, card] of cell.cards.entries()) {
        const box = cardBox(layout, cell, index);
        yield { card, cell, box: { ...box, left: box.left + cell.box.left, top: box.top + cell.box.top } };
      }
    }
  }
}

export function spotOf(layout: Layout, card: PlanNode): Spot | undefined {
  const lanes = layout.lanes.filter(({ cells }) => cells.get(card.release)?.includes(card));
  return findSpot({ ...layout, lanes }, (spot) => spot.card === card);
}

export function findSpot(layout: Layout, fits: (spot: Spot) => boolean): Spot | undefined {
  for (const spot of spotsOf(layout)) if (fits(spot)) return spot;
  return undefined;
}
