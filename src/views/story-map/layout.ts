import type { Release } from "../../domain/plan/item";
import type { PlanNode } from "../../domain/plan/node";
import type { Viewport } from "../controls/use-viewport";
import type { Row, Table } from "./table";

export interface Box {
  readonly left: number;
  readonly top: number;
  readonly width: number;
  readonly height: number;
}

/** A stretch of one axis. */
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

/** Where everything is, worked out without the DOM so that only what shows has to be drawn. */
export interface Layout {
  readonly classic: boolean;
  readonly lanes: readonly LaneTrack[];
  readonly releases: readonly ReleaseTrack[];
  /** The width of the headings at the side, and the height of those at the top. */
  readonly side: number;
  readonly top: number;
  /** Of the cells together. */
  readonly width: number;
  readonly height: number;
  /** How many cards stand side by side in a cell. */
  readonly abreast: number;
}

export interface Cell {
  readonly lane: LaneTrack;
  readonly release: Release | undefined;
  readonly cards: readonly PlanNode[];
  readonly box: Box;
}

const CARD = { width: 200, leastWidth: 160, height: 62 };
const GAP = 8;
/** Below a cell's cards, for its add button. */
const FOOT = 16;
const BAND = 36;
const FOLDED = 52;
const RELEASE_HEADING = { across: 64, down: 96 };
export const TIER = 46;

export function layoutOf({ rows, releases }: Table, classic: boolean, viewWidth: number): Layout {
  const isNarrow = viewWidth < 600;
  const side = isNarrow ? 116 : classic ? 168 : 200;
  const leastWidth = (isNarrow ? CARD.leastWidth : CARD.width) + 2 * GAP;
  const laneCount = rows.filter(({ cells }) => cells.size > 0).length;
  const width = Math.max(leastWidth, Math.floor((viewWidth - side) / (classic ? laneCount : releases.length)));
  const fitting = (cardWidth: number): number => Math.floor((width - GAP) / (cardWidth + GAP));
  const abreast = Math.max(fitting(CARD.width), Math.min(2, fitting(CARD.leastWidth)));
  const heightOf = ({ cells, folded }: Row, release: Release | undefined): number =>
    folded ? FOLDED : GAP + Math.ceil((cells.get(release)?.length ?? 0) / abreast) * (CARD.height + GAP) + FOOT;

  const lanes = inLine(rows, (row) => {
    if (row.cells.size === 0) return classic ? 0 : BAND;
    return classic ? width : Math.max(...releases.map((release) => heightOf(row, release)));
  }).map((lane) => ({ ...lane, span: lane.size }));
  const above: LaneTrack[] = [];
  for (const lane of lanes) {
    above.length = lane.depth;
    for (const outer of above) outer.span += lane.size;
    above.push(lane);
  }
  const releaseTracks = inLine(
    releases.map((release) => ({ release })),
    ({ release }) =>
      classic ? rows.reduce((most, row) => Math.max(most, heightOf(row, release)), RELEASE_HEADING.down) : width,
  );
  const tiers = rows.reduce((most, { depth }) => Math.max(most, depth + 1), 1);
  return {
    classic,
    lanes,
    releases: releaseTracks,
    side,
    top: classic ? Math.max(RELEASE_HEADING.across, tiers * TIER) : RELEASE_HEADING.across,
    width: lengthOf(classic ? lanes : releaseTracks),
    height: lengthOf(classic ? releaseTracks : lanes),
    abreast,
  };
}

function inLine<T>(items: readonly T[], sizeOf: (item: T) => number): (T & Track)[] {
  let end = 0;
  return items.map((item) => {
    const size = sizeOf(item);
    return { ...item, start: (end += size) - size, size };
  });
}

const lengthOf = (tracks: readonly Track[]): number => (tracks.at(-1)?.start ?? 0) + (tracks.at(-1)?.size ?? 0);

export function cellAt({ classic }: Layout, lane: LaneTrack, track: ReleaseTrack): Cell {
  const [across, down] = classic ? [lane, track] : [track, lane];
  const box = { left: across.start, top: down.start, width: across.size, height: down.size };
  return { lane, release: track.release, cards: lane.cells.get(track.release) ?? [], box };
}

/** Within its cell. */
export function cardBox({ abreast }: Layout, cell: Cell, index: number): Box {
  const pitch = (cell.box.width - GAP) / abreast;
  const top = GAP + Math.floor(index / abreast) * (CARD.height + GAP);
  return {
    left: Math.round(GAP + (index % abreast) * pitch),
    top,
    width: Math.floor(pitch - GAP),
    height: CARD.height,
  };
}

/** The tracks that have to be drawn. */
export function tracksIn(layout: Layout, viewport: Viewport): Pick<Layout, "lanes" | "releases"> {
  const across = (start: number, size: number): boolean => start < viewport.right && start + size > viewport.left;
  const down = (start: number, size: number): boolean => start < viewport.bottom && start + size > viewport.top;
  const [hasLane, hasRelease] = layout.classic ? [across, down] : [down, across];
  return {
    lanes: layout.lanes.filter(({ start, span }) => hasLane(start, span)),
    releases: layout.releases.filter(({ start, size }) => hasRelease(start, size)),
  };
}

/** The first index of the cards of a cell that have to be drawn, and the one after the last. */
export function cardsIn({ abreast }: Layout, { box }: Cell, { top, bottom }: Viewport): [number, number] {
  const indexAt = (y: number): number => Math.max(0, Math.floor((y - box.top) / (CARD.height + GAP)) * abreast);
  return [indexAt(top), indexAt(bottom)];
}

export function inPixels(box: Partial<Box>): Record<string, string> {
  return Object.fromEntries(Object.entries(box).map(([property, value]) => [property, `${value}px`]));
}
