import type { Release } from "../../domain/plan/item";
import type { PlanNode } from "../../domain/plan/node";
import type { Bounds } from "../controls/bounds";
import type { Viewport } from "../controls/use-viewport";
import type { Row, Table } from "./table";

/** A row or a column: its offset and size along one axis. */
interface Track {
  readonly start: number;
  readonly size: number;
}

export interface LaneTrack extends Track, Row {
  /** Its size together with the lanes within it. */
  span: number;
}

export interface ReleaseTrack extends Track {
  readonly release: Release | undefined;
}

/** The position of every heading and cell. It is computed without the DOM, so that only the visible part is drawn. */
export interface Layout {
  readonly classic: boolean;
  readonly lanes: readonly LaneTrack[];
  readonly releases: readonly ReleaseTrack[];
  /** The width of the headings at the side, and the height of those at the top. */
  readonly side: number;
  readonly top: number;
  /** The size of the whole area of cells, without the headings. */
  readonly width: number;
  readonly height: number;
  /** How many cards stand side by side in a cell. */
  readonly cardsPerRow: number;
}

export interface Cell {
  readonly lane: LaneTrack;
  readonly release: Release | undefined;
  readonly cards: readonly PlanNode[];
  readonly bounds: Bounds;
}

const CARD = { width: 200, minWidth: 160, height: 62 };
const GAP = 8;
/** The height kept free below a cell's cards, for its add button. */
const ADD_BUTTON_HEIGHT = 16;
const GROUP_LANE_HEIGHT = 36;
const FOLDED_LANE_HEIGHT = 52;
const RELEASE_HEADING = { across: 64, down: 96 };
export const LANE_TIER_HEIGHT = 46;

export function layoutOf({ rows, releases }: Table, classic: boolean, viewWidth: number): Layout {
  const isNarrow = viewWidth < 600;
  const side = isNarrow ? 116 : classic ? 168 : 200;
  const minWidth = (isNarrow ? CARD.minWidth : CARD.width) + 2 * GAP;
  const laneCount = rows.filter(({ cells }) => cells.size > 0).length;
  const width = Math.max(minWidth, Math.floor((viewWidth - side) / (classic ? laneCount : releases.length)));
  const fitting = (cardWidth: number): number => Math.floor((width - GAP) / (cardWidth + GAP));
  const cardsPerRow = Math.max(fitting(CARD.width), Math.min(2, fitting(CARD.minWidth)));
  const heightOf = ({ cells, folded }: Row, release: Release | undefined): number =>
    folded
      ? FOLDED_LANE_HEIGHT
      : GAP + Math.ceil((cells.get(release)?.length ?? 0) / cardsPerRow) * (CARD.height + GAP) + ADD_BUTTON_HEIGHT;

  const lanes = toTracks(rows, (row) => {
    if (row.cells.size === 0) return classic ? 0 : GROUP_LANE_HEIGHT;
    return classic ? width : Math.max(...releases.map((release) => heightOf(row, release)));
  }).map((lane) => ({ ...lane, span: lane.size }));
  const above: LaneTrack[] = [];
  for (const lane of lanes) {
    above.length = lane.depth;
    for (const outer of above) outer.span += lane.size;
    above.push(lane);
  }
  const releaseTracks = toTracks(
    releases.map((release) => ({ release })),
    ({ release }) =>
      classic ? rows.reduce((max, row) => Math.max(max, heightOf(row, release)), RELEASE_HEADING.down) : width,
  );
  const tiers = rows.reduce((max, { depth }) => Math.max(max, depth + 1), 1);
  return {
    classic,
    lanes,
    releases: releaseTracks,
    side,
    top: classic ? Math.max(RELEASE_HEADING.across, tiers * LANE_TIER_HEIGHT) : RELEASE_HEADING.across,
    width: lengthOf(classic ? lanes : releaseTracks),
    height: lengthOf(classic ? releaseTracks : lanes),
    cardsPerRow,
  };
}

function toTracks<T>(items: readonly T[], sizeOf: (item: T) => number): (T & Track)[] {
  let end = 0;
  return items.map((item) => {
    const size = sizeOf(item);
    return { ...item, start: (end += size) - size, size };
  });
}

const lengthOf = (tracks: readonly Track[]): number => (tracks.at(-1)?.start ?? 0) + (tracks.at(-1)?.size ?? 0);

export function cellAt({ classic }: Layout, lane: LaneTrack, track: ReleaseTrack): Cell {
  const [across, down] = classic ? [lane, track] : [track, lane];
  const bounds = { left: across.start, top: down.start, width: across.size, height: down.size };
  return { lane, release: track.release, cards: lane.cells.get(track.release) ?? [], bounds };
}

/** A card's bounds, relative to its cell. */
export function cardBounds({ cardsPerRow }: Layout, cell: Cell, index: number): Bounds {
  const pitch = (cell.bounds.width - GAP) / cardsPerRow;
  const top = GAP + Math.floor(index / cardsPerRow) * (CARD.height + GAP);
  return {
    left: Math.round(GAP + (index % cardsPerRow) * pitch),
    top,
    width: Math.floor(pitch - GAP),
    height: CARD.height,
  };
}

/** The tracks that have to be drawn. */
export function visibleTracks(layout: Layout, viewport: Viewport): Pick<Layout, "lanes" | "releases"> {
  const across = (start: number, size: number): boolean => start < viewport.right && start + size > viewport.left;
  const down = (start: number, size: number): boolean => start < viewport.bottom && start + size > viewport.top;
  const [hasLane, hasRelease] = layout.classic ? [across, down] : [down, across];
  return {
    lanes: layout.lanes.filter(({ start, span }) => hasLane(start, span)),
    releases: layout.releases.filter(({ start, size }) => hasRelease(start, size)),
  };
}

/** The first index of the cards of a cell that have to be drawn, and the one after the last. */
export function visibleCardRange(
  { cardsPerRow }: Layout,
  { bounds }: Cell,
  { top, bottom }: Viewport,
): [number, number] {
  const indexAt = (y: number): number => Math.max(0, Math.floor((y - bounds.top) / (CARD.height + GAP)) * cardsPerRow);
  return [indexAt(top), indexAt(bottom)];
}
