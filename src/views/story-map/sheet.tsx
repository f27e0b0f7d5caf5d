import type { VNode } from "preact";
import { useId, useMemo, useRef } from "preact/hooks";
import { onMenuKey } from "../actions/item-handlers";
import { useViewport } from "../controls/use-viewport";
import { useDrag } from "../input/drag";
import { onKeys } from "../input/keys";
import { useLatest } from "../input/use-latest";
import { selectedIn } from "../navigation/current-plan";
import type { ViewProps } from "../view";
import type { Board } from "./board";
import { showCardMenu } from "./card";
import { CellOfCards } from "./cell";
import { grabOn } from "./drops";
import { LaneHeading, ReleaseHeading } from "./headings";
import { keysOn, selectedSpot } from "./keys";
import { cellAt, layoutOf, tracksIn } from "./layout";
import { marksOf } from "./marks";
import { useSteering } from "./steering";
import type { StoryMapState, Table } from "./table";

/** The scrolling part: headings that stay at the top and the side, and the cells in view. */
export function Sheet({ table, ...view }: ViewProps<StoryMapState> & { table: Table }): VNode {
  const { host, plan, state } = view;
  const scroller = useRef<HTMLDivElement>(null);
  const viewport = useViewport(scroller);
  const classic = state.classic ?? false;
  const layout = useMemo(() => layoutOf(table, classic, viewport.width), [table, classic, viewport.width]);
  const selected = selectedIn(host, plan).at(-1);
  const board: Board = { ...view, layout, selected, marks: marksOf(plan) };
  const latest = useLatest(board);
  const dragArea = useDrag((target) => grabOn(latest, target));
  const activeId = `va-story${useId()}`;

  const steering = useSteering(board, scroller, viewport);

  const { lanes, releases } = tracksIn(layout, viewport);
  const laneHeadings = lanes.map((lane) => <LaneHeading key={lane.node?.ref ?? ""} board={board} lane={lane} />);
  const releaseHeadings = releases.map((track) => (
    <ReleaseHeading key={track.release?.ref ?? ""} board={board} track={track} />
  ));
  return (
    <div
      ref={scroller}
      class={`va-scroller va-story-scroller${classic ? " is-classic" : ""}${layout.abreast > 1 ? " is-abreast" : ""}`}
      role="group"
      aria-label="Story map"
      aria-activedescendant={activeId}
      tabIndex={0}
      onKeyDown={onKeys((within) => keysOn(board, within))}
      {...steering}
      onContextMenu={onMenuKey((place) => {
        const spot = selectedSpot(board);
        if (spot) showCardMenu(board, spot.card, place);
      })}
    >
      <div
        ref={dragArea}
        class="va-story-sheet"
        style={{
          gridTemplate: `${layout.top}px ${layout.height}px / ${layout.side}px ${layout.width}px`,
          "--va-side": `${layout.side}px`,
          "--va-top": `${layout.top}px`,
          "--va-seen": `${viewport.width}px`,
        }}
      >
        <div class="va-story-corner" />
        <div class="va-story-top">{classic ? laneHeadings : releaseHeadings}</div>
        <div class="va-story-side">{classic ? releaseHeadings : laneHeadings}</div>
        <div class="va-story-cells">
          {lanes
            .filter(({ cells }) => cells.size > 0)
            .flatMap((lane) => releases.map((track) => cellAt(layout, lane, track)))
            .map((cell) => (
              <CellOfCards
                key={`${cell.lane.node?.ref} ${cell.release?.ref}`}
                {...{ board, cell, viewport, activeId }}
              />
            ))}
        </div>
      </div>
    </div>
  );
}
