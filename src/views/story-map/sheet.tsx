import type { VNode } from "preact";
import { useId, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { PlanNode } from "../../domain/plan/node";
import { selectedIn } from "../kit/current-plan";
import { useDrag } from "../kit/drag";
import { onMenuKey } from "../kit/gestures";
import { onKeys } from "../kit/keys";
import { useViewport } from "../kit/viewport";
import type { ViewProps } from "../view";
import type { Board } from "./board";
import { showCardMenu } from "./card";
import { CellOfCards } from "./cell";
import { grabOn } from "./drops";
import { LaneHeading, ReleaseHeading } from "./headings";
import { keysOn, selectedSpot } from "./keys";
import { cellAt, layoutOf, tracksIn, type Box, type Layout } from "./layout";
import { marksOf } from "./marks";
import type { StoryMapState, Table } from "./table";

/** The scrolling part: headings that stay at the top and the side, and the cells in view. */
export function Sheet({ host, plan, state, setState, table }: ViewProps<StoryMapState> & { table: Table }): VNode {
  const scroller = useRef<HTMLDivElement>(null);
  const viewport = useViewport(scroller);
  const classic = state.classic ?? false;
  const layout = useMemo(() => layoutOf(table, classic, viewport.width), [table, classic, viewport.width]);
  const toggleFold = ({ ref }: PlanNode): void => {
    const folded = state.folded ?? [];
    setState({ folded: folded.includes(ref) ? folded.filter((each) => each !== ref) : [...folded, ref] });
  };
  const selected = selectedIn(host, plan).at(-1);
  const board: Board = { host, plan, layout, selected, marks: marksOf(plan), toggleFold };
  const latest = useRef(board);
  latest.current = board;
  const dragArea = useDrag((target) => grabOn(() => latest.current, target));
  const activeId = `va-story${useId()}`;

  // The selected card is followed when the person moves it, and not when an agent's change does.
  const isSteering = useRef(false);
  useLayoutEffect(() => void (isSteering.current = true), [selected, classic, viewport.width > 0]);
  useLayoutEffect(() => {
    const spot = isSteering.current && selectedSpot(board);
    if (spot && scroller.current) reveal(scroller.current, layout, spot.box);
    isSteering.current = false;
  }, [selected, layout]);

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
      onKeyDownCapture={({ altKey }) => (isSteering.current = altKey)}
      onPointerDownCapture={() => (isSteering.current = false)}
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

function reveal(scroller: HTMLElement, { side, top }: Layout, box: Box): void {
  const { scrollLeft, scrollTop, clientWidth, clientHeight } = scroller;
  const margin = 8;
  const showing = (at: number, start: number, size: number, room: number): number =>
    Math.min(start - margin, Math.max(at, start + size + margin - room));
  scroller.scrollTo(
    showing(scrollLeft, box.left, box.width, clientWidth - side),
    showing(scrollTop, box.top, box.height, clientHeight - top),
  );
}
