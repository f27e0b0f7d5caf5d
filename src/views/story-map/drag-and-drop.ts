import type { Release } from "../../domain/plan/item";
import type { PlanNode } from "../../domain/plan/node";
import { childrenOf } from "../../operations/hierarchy/position";
import { moveUnder } from "../actions/node-dialogs";
import type { Draggable, Drop, Point } from "../input/drag-preview";
import { cellAt, type LaneTrack, type ReleaseTrack } from "./layout";
import { moveToCell, moveToRelease } from "./moves";
import { findPlacedCard } from "./placed-cards";
import { moveRelease } from "./release-actions";
import type { StoryMapContext } from "./story-map-context";

/** The lane, release and card that an element belongs to, read from its `data-` attributes. */
interface Hit {
  readonly element?: HTMLElement;
  readonly lane?: LaneTrack;
  readonly track?: ReleaseTrack;
  readonly card?: PlanNode;
}

function hitAt({ layout }: StoryMapContext, target: Element): Hit {
  const element = target.closest<HTMLElement>("[data-lane], [data-release]") ?? undefined;
  const lane = layout.lanes.find(({ node }) => (node?.ref ?? "") === element?.dataset.lane);
  const track = layout.releases.find(({ release }) => (release?.ref ?? "") === element?.dataset.release);
  const ref = target.closest<HTMLElement>("[data-card]")?.dataset.card;
  return { element, lane, track, card: lane?.cells.get(track?.release)?.find((card) => card.ref === ref) };
}

/** `latest` is called on each move, since an agent may change the plan during a drag. */
export function findDraggable(latest: () => StoryMapContext, target: Element): Draggable | undefined {
  const { element, lane, track, card } = hitAt(latest(), target);
  const cardElement = target.closest<HTMLElement>("[data-card]");
  const label = element?.firstElementChild as HTMLElement;
  if (card && cardElement) return { element: cardElement, dropOn: (...at) => dropCard(latest(), card, ...at) };
  const [node, release] = [lane?.node, track?.release];
  if (node && !track) return { element: label, dropOn: (...at) => dropLane(latest(), node, ...at) };
  if (release && !lane) return { element: label, dropOn: (...at) => dropRelease(latest(), release, ...at) };
  return undefined;
}

function sideOf(element: Element, point: Point, isHorizontal: boolean): "before" | "after" {
  const { left, top, width, height } = element.getBoundingClientRect();
  return (isHorizontal ? point.x < left + width / 2 : point.y < top + height / 2) ? "before" : "after";
}

function dropCard(map: StoryMapContext, dragged: PlanNode, target: Element, point: Point): Drop | undefined {
  const { layout } = map;
  const { element, lane, track, card } = hitAt(map, target);
  if (!element || !track || card === dragged) return undefined;
  if (!lane) return { element, run: () => moveToRelease(map, dragged, track.release) };
  const other = card && target.closest("[data-card]");
  const beside = other ? { card, side: sideOf(other, point, layout.cardsPerRow > 1) } : undefined;
  const run = (): unknown => {
    const from = findPlacedCard(layout, dragged);
    return from && moveToCell(map, from, cellAt(layout, lane, track), beside);
  };
  return { element: other ?? element, mark: beside?.side, run };
}

function dropLane(map: StoryMapContext, dragged: PlanNode, target: Element, point: Point): Drop | undefined {
  const { host, plan, layout } = map;
  const { element, lane, track } = hitAt(map, target);
  const other = lane?.node;
  if (element && track) return { element, run: () => moveToRelease(map, dragged, track.release) };
  if (!element || !other || other === dragged) return undefined;
  if (other.level !== dragged.level) return { element, run: () => moveUnder(host, plan, element, [dragged], other) };
  const mark = sideOf(element, point, layout.classic);
  const siblings = childrenOf(plan, other.parent).filter((sibling) => sibling !== dragged);
  const before = siblings[siblings.indexOf(other) + Number(mark === "after")];
  return { element, mark, run: () => moveUnder(host, plan, element, [dragged], other.parent, before) };
}

function dropRelease(map: StoryMapContext, dragged: Release, target: Element, point: Point): Drop | undefined {
  const { element, lane, track } = hitAt(map, target);
  if (!element || lane || !track || track.release === dragged) return undefined;
  const others = map.plan.releases.filter((release) => release !== dragged);
  const mark = track.release ? sideOf(element, point, !map.layout.classic) : "before";
  const before = track.release && others[others.indexOf(track.release) + Number(mark === "after")];
  return { element, mark, run: () => moveRelease(map, dragged, before) };
}
