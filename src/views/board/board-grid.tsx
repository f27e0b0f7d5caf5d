import type { VNode } from "preact";
import { useId, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { NODE } from "../../domain/plan/item";
import { onMenuKey } from "../actions/item-handlers";
import { STATUS_STYLES, StatusMark } from "../content/status";
import { inPixels, scrollIntoView } from "../controls/bounds";
import { useActiveDescendant } from "../controls/use-active-descendant";
import { useViewport } from "../controls/use-viewport";
import { useDrag } from "../input/drag";
import { ARROWS, onKeys } from "../input/keys";
import { useLatest } from "../input/use-latest";
import { useRevealAdded } from "../navigation/added";
import { selectedIn } from "../navigation/current-plan";
import type { ViewProps } from "../view";
import type { BoardContext } from "./board-context";
import { showCardMenu } from "./card";
import { keysOn } from "./keys";
import { COLUMN_HEADING_HEIGHT, layoutOf } from "./layout";
import { findDraggable } from "./moves";
import { RowView } from "./row";
import type { BoardState, Table } from "./table";

const NONE: readonly string[] = [];

/** The scrolling part: the columns' headings, which stay at the top, and the lanes in view. */
export function BoardGrid({ table, ...view }: ViewProps<BoardState> & { table: Table }): VNode {
  const { host, plan, state } = view;
  const scroller = useRef<HTMLDivElement>(null);
  const viewport = useViewport(scroller);
  const [expanded, setExpanded] = useState(NONE);
  const selected = selectedIn(host, plan).filter(NODE.has).at(-1);
  const layout = useMemo(
    () => layoutOf(table, { viewWidth: viewport.width, folded: state.folded ?? NONE, expanded, selected }),
    [table, viewport.width, state.folded, expanded, selected],
  );
  const board: BoardContext = { ...view, layout, selected };
  const latest = useLatest(board);
  const dragArea = useDrag((target) => findDraggable(latest, target));
  const activeId = `va-board${useId()}`;

  // The board follows a card that the person selects or moves by key, but not one that an agent moves.
  const isMovingByKey = useRef(false);
  const placed = selected && layout.cards.get(selected);
  const reveal = (card = placed): void =>
    card && scrollIntoView(scroller.current!, { side: 0, top: COLUMN_HEADING_HEIGHT }, card.bounds);
  useLayoutEffect(() => {
    const hasDrafts = table.columns[0]?.status === "draft";
    // Where the columns don't fit, the drafts give way to the work in hand.
    scroller.current?.scrollTo(
      hasDrafts && layout.width > viewport.width + layout.columnWidth ? layout.columnWidth : 0,
      0,
    );
    if (state.query) reveal(layout.cards.values().next().value);
  }, [state.query, state.lanes, state.focus, viewport.width > 0]);
  useLayoutEffect(reveal, [selected, viewport.width > 0, state.lanes]);
  useLayoutEffect(() => {
    if (isMovingByKey.current) reveal();
    isMovingByKey.current = false;
  }, [placed?.cell.key]);
  useActiveDescendant(scroller, activeId);
  useRevealAdded(view, (item) => {
    if (!NODE.has(item)) return true;
    const { folded = NONE } = state;
    const lane = table.rows.find(({ lane }) => lane?.cards.includes(item))?.lane;
    const added = layout.cards.get(item);
    if (lane && folded.includes(lane.key)) view.setState({ folded: folded.filter((key) => key !== lane.key) });
    else if (added && viewport.width > 0) reveal(added);
    return added !== undefined && viewport.width > 0;
  });

  return (
    <div
      ref={scroller}
      class="va-scroller va-story-scroller"
      role="group"
      aria-label="Board"
      tabIndex={0}
      onKeyDownCapture={({ altKey, key }) => (isMovingByKey.current = altKey && key in ARROWS)}
      onKeyDown={onKeys((within) => keysOn(board, within))}
      onContextMenu={onMenuKey((place) => placed && showCardMenu(board, placed.card, place))}
    >
      <div
        ref={dragArea}
        class="va-board-grid"
        style={{
          width: `${layout.width}px`,
          "--va-columns": `repeat(${table.columns.length}, ${layout.columnWidth}px)`,
          "--va-viewport-width": `${viewport.width}px`,
        }}
      >
        <div class="va-board-columns" style={inPixels({ height: COLUMN_HEADING_HEIGHT })}>
          {table.columns.map(({ status, count }) => (
            <h2 key={status} data-column={status}>
              <StatusMark status={status} />
              {STATUS_STYLES[status].label}
              <small>{count}</small>
            </h2>
          ))}
        </div>
        <div class="va-board-rows" style={{ minHeight: `${layout.height}px` }}>
          {layout.rows
            .filter(({ top, height }) => top < viewport.bottom && top + height > viewport.top)
            .map((row) => (
              <RowView
                key={row.lane?.key}
                {...{ board, row, viewport, activeId }}
                onExpand={({ key }) => setExpanded([...expanded, key])}
              />
            ))}
        </div>
      </div>
    </div>
  );
}
