import type { PlanNode } from "../../domain/plan/node";
import { type Bounds } from "../controls/bounds";
import { cardBounds, cellAt, type Cell, type Layout } from "./layout";

/** A card with its cell, and its bounds relative to the first cell. */
export interface PlacedCard {
  readonly card: PlanNode;
  readonly cell: Cell;
  readonly bounds: Bounds;
}

export function* placedCards(layout: Layout): Generator<PlacedCard> {
  for (const lane of layout.lanes) {
    for (const track of lane.folded ? [] : layout.releases) {
      const cell = cellAt(layout, lane, track);
      for (const [index, card] of cell.cards.entries()) {
        const bounds = cardBounds(layout, cell, index);
        yield {
          card,
          cell,
          bounds: { ...bounds, left: bounds.left + cell.bounds.left, top: bounds.top + cell.bounds.top },
        };
      }
    }
  }
}

export function findPlacedCard(layout: Layout, card: PlanNode): PlacedCard | undefined {
  const lanes = layout.lanes.filter(({ cells }) => cells.get(card.release)?.includes(card));
  return firstPlacedCard({ ...layout, lanes }, (placed) => placed.card === card);
}

export function firstPlacedCard(layout: Layout, fits: (placed: PlacedCard) => boolean): PlacedCard | undefined {
  for (const placed of placedCards(layout)) if (fits(placed)) return placed;
  return undefined;
}
