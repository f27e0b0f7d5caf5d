import type { Release } from "../../domain/plan/item";
import type { PlanNode } from "../../domain/plan/node";
import type { Bounds } from "../controls/bounds";
import type { Viewport } from "../controls/use-viewport";
import { heightsNow } from "./heights";
import type { Row, Table } from "./table";

/** A row or a column: its offset and size along one axis. */
interface Track {
  readonly start: number;
  readonly size: number;
}

export interface LaneTrack extends Track, Row {
  /** Its size together with the lanes within it. */
  span: number;
  /** The height of its heading, if that runs across the whole view above its cells. Otherwise 0. */
  readonly banner: number;
  /** For each of its cells, where each row of cards starts, and then where the next would. */
  readonly rowTops: ReadonlyMap<Release | undefined, readonly number[]>;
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
  /** In the classic layout, the height of each depth of lane headings. */
  readonly tier: number;
  /** How many cards stand side by side in a cell. */
  readonly cardsPerRow: number;
}

export interface Cell {
  readonly lane: LaneTrack;
  readonly release: Release | undefined;
  readonly cards: readonly PlanNode[];
  readonly bounds: Bounds;
  readonly rowTops: readonly number[];
}

const CARD_WIDTH = { usual: 200, narrow: 160 };
const GAP = 8;
const FOLDED_LANE_HEIGHT = 52;
const RELEASE_HEADING = { across: 64, down: 96 };

export function layoutOf({ rows, releases }: Table, classic: boolean, viewWidth: number): Layout {
  const isNarrow = viewWidth < 600;
  // On a phone, headings at the side would leave no room for a long word, so a lane's heading goes above its cells.
  const side = classic ? (isNarrow ? 116 : 168) : isNarrow ? 0 : 200;
  const minWidth = (isNarrow ? CARD_WIDTH.narrow : CARD_WIDTH.usual) + 2 * GAP;
  const laneCount = rows.filter(({ cells }) => cells.size > 0).length;
  const width = Math.max(minWidth, Math.floor((viewWidth - side) / (classic ? laneCount : releases.length)));
  const fitting = (cardWidth: number): number => Math.floor((width - GAP) / (cardWidth + GAP));
  const cardsPerRow = Math.max(fitting(CARD_WIDTH.usual), Math.min(2, fitting(CARD_WIDTH.narrow)));
  const heights = heightsNow();
  const cardHeight = (card: PlanNode): number => heights.card(card, cardWidthIn(width, cardsPerRow));

  const measured = rows.map((row) => ({
    ...row,
    banner: !classic && (side === 0 || row.cells.size === 0) ? heights.laneHeading(row, viewWidth) : 0,
    rowTops: new Map(
      [...(row.folded ? [] : row.cells)].map(([release, cards]) => [
        release,
        rowTopsOf(cards, cardsPerRow, cardHeight),
      ]),
    ),
  }));
  const heightOf = ({ rowTops, folded }: (typeof measured)[number], release: Release | undefined): number =>
    folded ? FOLDED_LANE_HEIGHT : (rowTops.get(release)?.at(-1) ?? GAP) + heights.addButton;

  const lanes = toTracks(measured, (row) => {
    if (row.cells.size === 0) return row.banner;
    if (classic) return width;
    const cells = Math.max(...releases.map((release) => heightOf(row, release)));
    return row.banner > 0 ? row.banner + cells : Math.max(cells, heights.laneHeading(row, side));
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
      classic ? lanes.reduce((max, lane) => Math.max(max, heightOf(lane, release)), RELEASE_HEADING.down) : width,
  );
  const tiers = rows.reduce((max, { depth }) => Math.max(max, depth + 1), 1);
  const tier = classic ? heights.tier(lanes) : 0;
  return {
    classic,
    lanes,
    releases: releaseTracks,
    side,
    top: Math.max(RELEASE_HEADING.across, tiers * tier),
    width: lengthOf(classic ? lanes : releaseTracks),
    height: lengthOf(classic ? releaseTracks : lanes),
    tier,
    cardsPerRow,
  };
}

const cardWidthIn = (cellWidth: number, cardsPerRow: number): number =>
  Math.floor((cellWidth - GAP) / cardsPerRow - GAP);

/** Each row is as high as its highest card. */
function rowTopsOf(cards: readonly PlanNode[], cardsPerRow: number, heightOf: (card: PlanNode) => number): number[] {
  const tops = [GAP];
  for (let at = 0, top = GAP; at < cards.length; at += cardsPerRow) {
    tops.push((top += Math.max(...cards.slice(at, at + cardsPerRow).map(heightOf)) + GAP));
  }
  return tops;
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
  const bounds = {
    left: across.start,
    top: down.start + lane.banner,
    width: across.size,
    height: down.size - lane.banner,
  };
  const { release } = track;
  return { lane, release, cards: lane.cells.get(release) ?? [], bounds, rowTops: lane.rowTops.get(release) ?? [] };
}

/** A card's bounds, relative to its cell. */
export function cardBounds({ cardsPerRow }: Layout, { bounds, rowTops }: Cell, index: number): Bounds {
  const row = Math.floor(index / cardsPerRow);
  const [top = 0, nextTop = GAP] = [rowTops[row], rowTops[row + 1]];
  const width = cardWidthIn(bounds.width, cardsPerRow);
  return { left: GAP + (index % cardsPerRow) * (width + GAP), top, width, height: nextTop - top - GAP };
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
  { bounds, rowTops }: Cell,
  { top, bottom }: Viewport,
): [number, number] {
  const indexAt = (y: number): number =>
    Math.max(
      0,
      rowTops.findLastIndex((rowTop) => bounds.top + rowTop <= y),
    ) * cardsPerRow;
  return [indexAt(top), indexAt(bottom) + cardsPerRow];
}
