import type { VNode } from "preact";
import { useId, useMemo, useRef } from "preact/hooks";
import { onMenuKey } from "../actions/item-handlers";
import { warningsOf } from "../content/warnings";
import { useActiveDescendant } from "../controls/use-active-descendant";
import { useViewport } from "../controls/use-viewport";
import { useDrag } from "../input/drag";
import { onKeys } from "../input/keys";
import { useLatest } from "../input/use-latest";
import { selectedIn } from "../navigation/current-plan";
import type { ViewProps } from "../view";
import { showCardMenu } from "./card";
import { CellView } from "./cell";
import { findDraggable } from "./drag-and-drop";
import { LaneHeading, ReleaseHeading } from "./headings";
import { keysOn, selectedCard } from "./keys";
import { cellAt, layoutOf, visibleTracks } from "./layout";
import type { StoryMapContext } from "./story-map-context";
import type { StoryMapState, Table } from "./table";
import { useScrollToSelection } from "./use-scroll-to-selection";

/** The scrolling part: headings that stay at the top and the side, and the cells in view. */
export function StoryGrid({ table, ...view }: ViewProps<StoryMapState> & { table: Table }): VNode {
  const { host, plan, state } = view;
  const scroller = useRef<HTMLDivElement>(null);
  const viewport = useViewport(scroller);
  const classic = state.classic ?? false;
  const layout = useMemo(() => layoutOf(table, classic, viewport.width), [table, classic, viewport.width]);
  const selected = selectedIn(host, plan).at(-1);
  const map: StoryMapContext = { ...view, layout, selected, warnings: warningsOf(plan) };
  const latest = useLatest(map);
  const dragArea = useDrag((target) => findDraggable(latest, target));
  const activeId = `va-story${useId()}`;
  useActiveDescendant(scroller, activeId);
  const scrollHandlers = useScrollToSelection(map, scroller, viewport);

  const { lanes, releases } = visibleTracks(layout, viewport);
  const laneHeadings = lanes.map((lane) => <LaneHeading key={lane.node?.ref ?? ""} map={map} lane={lane} />);
  const releaseHeadings = releases.map((track) => (
    <ReleaseHeading key={track.release?.ref ?? ""} map={map} track={track} />
  ));
  return (
    <div
      ref={scroller}
      class={`va-scroller va-story-scroller${classic ? " is-classic" : ""}${layout.cardsPerRow > 1 ? " is-multi-column" : ""}`}
      role="group"
      aria-label="Story map"
      tabIndex={0}
      onKeyDown={onKeys((within) => keysOn(map, within))}
      {...scrollHandlers}
      onContextMenu={onMenuKey((place) => {
        const placed = selectedCard(map);
        if (placed) showCardMenu(map, placed.card, place);
      })}
    >
      <div
        ref={dragArea}
        class="va-story-grid"
        style={{
          gridTemplate: `${layout.top}px ${layout.height}px / ${layout.side}px ${layout.width}px`,
          "--va-side": `${layout.side}px`,
          "--va-top": `${layout.top}px`,
          "--va-viewport-width": `${viewport.width}px`,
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
              <CellView key={`${cell.lane.node?.ref} ${cell.release?.ref}`} {...{ map, cell, viewport, activeId }} />
            ))}
        </div>
      </div>
    </div>
  );
}
