import { isClosed } from "../../domain/life-cycle/status-traits";
import type { PlanNode } from "../../domain/plan/node";
import type { Status } from "../../domain/vocabulary";
import { cardHeights } from "../content/card-height";
import type { Bounds } from "../controls/bounds";
import { hasCoarsePointer, TOUCH_TARGET } from "../input/touch";
import type { Row, Table } from "./table";

/** The position of every cell and card. It is computed without the DOM, so that only the visible part is drawn. */
export interface Layout {
  readonly rows: readonly PlacedRow[];
  readonly cards: ReadonlyMap<PlanNode, PlacedCard>;
  readonly columnWidth: number;
  readonly width: number;
  readonly height: number;
}

export interface PlacedRow {
  readonly lane: Row["lane"];
  readonly top: number;
  readonly height: number;
  /** None if the lane is folded. */
  readonly cells: readonly Cell[];
}

export interface Cell {
  readonly key: string;
  readonly lane: Row["lane"];
  readonly status: Status;
  readonly left: number;
  readonly cards: PlacedCard[];
  /** How many more finished cards it has than it shows. */
  readonly hiddenCount: number;
}

export interface PlacedCard {
  readonly card: PlanNode;
  readonly cell: Cell;
  /** From the board's corner. */
  readonly bounds: Bounds;
}

interface LayoutOptions {
  readonly viewWidth: number;
  readonly folded: readonly string[];
  /** The keys of the cells that show all their finished cards. */
  readonly expanded: readonly string[];
  readonly selected: PlanNode | undefined;
}

export const GAP = 8;
export const COLUMN_HEADING_HEIGHT = 36;
export const LANE_HEADING_HEIGHT = hasCoarsePointer() ? TOUCH_TARGET : 32;
const MIN_COLUMN_WIDTH = 196;
const MIN_CELL_HEIGHT = 48;
const MORE_BUTTON_HEIGHT = hasCoarsePointer() ? TOUCH_TARGET : 28;
/** Finished cards would otherwise push the next lane far down. */
const FINISHED_PER_LANE = 3;

export function layoutOf(table: Table, { viewWidth, folded, expanded, selected }: LayoutOptions): Layout {
  const columnWidth = Math.max(MIN_COLUMN_WIDTH, Math.floor(viewWidth / table.columns.length));
  const width = columnWidth - 2 * GAP;
  const cards = new Map<PlanNode, PlacedCard>();
  const cardHeight = cardHeights();
  let end = 0;
  const rows = table.rows.map(({ lane, cells: cardsByStatus }): PlacedRow => {
    const top = end;
    const start = (end += lane ? LANE_HEADING_HEIGHT : 0);
    const columns = lane && folded.includes(lane.key) ? [] : table.columns;
    const cells = columns.map(({ status }, at): Cell => {
      const key = `${lane?.key} ${status}`;
      const all = cardsByStatus.get(status) ?? [];
      const isCut = lane && isClosed(status) && !expanded.includes(key);
      const shown = isCut ? all.filter((card, index) => index < FINISHED_PER_LANE || card === selected) : all;
      const cell: Cell = {
        key,
        lane,
        status,
        left: at * columnWidth,
        cards: [],
        hiddenCount: all.length - shown.length,
      };
      let y = start + GAP;
      for (const card of shown) {
        const height = cardHeight(card, width);
        const placed = { card, cell, bounds: { left: cell.left + GAP, top: y, width, height } };
        cell.cards.push(placed);
        cards.set(card, placed);
        y += height + GAP;
      }
      end = Math.max(end, start + MIN_CELL_HEIGHT, y + (cell.hiddenCount > 0 ? MORE_BUTTON_HEIGHT : 0));
      return cell;
    });
    return { lane, top, height: end - top, cells };
  });
  return { rows, cards, columnWidth, width: columnWidth * table.columns.length, height: end };
}
