import type { VNode } from "preact";
import { STATUS_STYLES } from "../content/status";
import { inPixels } from "../controls/bounds";
import { Icon } from "../controls/icons";
import type { Viewport } from "../controls/use-viewport";
import type { BoardContext } from "./board-context";
import { Card } from "./card";
import type { Lane } from "./lanes";
import { GAP, LANE_HEADING_HEIGHT, type Cell, type PlacedCard, type PlacedRow } from "./layout";

interface RowProps {
  readonly board: BoardContext;
  readonly row: PlacedRow;
  readonly viewport: Viewport;
  readonly activeId: string;
  readonly onExpand: (cell: Cell) => void;
}

/** A lane's heading and its cells, with the cards that are in view. */
export function RowView({ board, row: { lane, top, height, cells }, viewport, activeId, onExpand }: RowProps): VNode {
  const cellTop = top + (lane ? LANE_HEADING_HEIGHT : 0);
  const isInView = ({ bounds }: PlacedCard): boolean =>
    bounds.top < viewport.bottom && bounds.top + bounds.height > viewport.top;
  return (
    <div class="va-board-row" style={inPixels({ top, height })}>
      {lane && <LaneHeading board={board} lane={lane} isFolded={cells.length === 0} />}
      {cells.map((cell) => {
        const last = cell.cards.at(-1)?.bounds;
        return (
          <div key={cell.status} class="va-board-cell" data-column={cell.status} data-lane={lane?.key}>
            <div role="listbox" aria-label={`${lane ? `${lane.title}, ` : ""}${STATUS_STYLES[cell.status].label}`}>
              {cell.cards.filter(isInView).map((placed) => (
                <Card key={placed.card.ref} {...{ board, placed, cellTop, activeId }} />
              ))}
            </div>
            {last && cell.hiddenCount > 0 && (
              <button
                type="button"
                class="va-plain va-more"
                style={inPixels({ top: last.top + last.height + GAP - cellTop })}
                onClick={() => onExpand(cell)}
              >
                Show {cell.hiddenCount} more
              </button>
            )}
          </div>
        );
      })}
    </div>
  );
}

function LaneHeading({ board, lane, isFolded }: { board: BoardContext; lane: Lane; isFolded: boolean }): VNode {
  const { folded = [] } = board.state;
  const toggle = (): void =>
    board.setState({ folded: isFolded ? folded.filter((key) => key !== lane.key) : [...folded, lane.key] });
  return (
    <h3 class="va-board-lane" style={inPixels({ height: LANE_HEADING_HEIGHT })}>
      <button type="button" class="va-plain" title={lane.title} aria-expanded={!isFolded} onClick={toggle}>
        <Icon name={isFolded ? "chevron-right" : "chevron-down"} />
        <span>{lane.title}</span>
        <small>{lane.cards.length}</small>
      </button>
    </h3>
  );
}
