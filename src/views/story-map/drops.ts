import type { Release } from "../../domain/plan/item";
import type { PlanNode } from "../../domain/plan/node";
import { childrenOf } from "../../operations/hierarchy/placement";
import { moveUnder } from "../actions/node-dialogs";
import type { Draggable, Drop, Point } from "../input/drag-preview";
import type { Board } from "./board";
import { cellAt, type LaneTrack, type ReleaseTrack } from "./layout";
import { putInCell, putInRelease } from "./moves";
import { moveRelease } from "./release-actions";
import { spotOf } from "./spots";

/** What lies at an element, read from `data-lane`, `data-release` and `data-card`. */
interface Hit {
  readonly element?: HTMLElement;
  readonly lane?: LaneTrack;
  readonly track?: ReleaseTrack;
  readonly card?: PlanNode;
}

function hitAt({ layout }: Board, target: Element): Hit {
  const element = target.closest<HTMLElement>("[data-lane], [data-release]") ?? undefined;
  const lane = layout.lanes.find(({ node }) => (node?.ref ?? "") === element?.dataset.lane);
  const track = layout.releases.find(({ release }) => (release?.ref ?? "") === element?.dataset.release);
  const ref = target.closest<HTMLElement>("[data-card]")?.dataset.card;
  return { element, lane, track, card: lane?.cells.get(track?.release)?.find((card) => card.ref === ref) };
}

/** `latest` is asked anew at each move, since an agent may change the plan during a drag. */
export function grabOn(latest: () => Board, target: Element): Draggable | undefined {
  const { element, lane, track, card } = hitAt(latest(), target);
  const cardElement = target.closest<HTMLElement>("[data-card]");
  const label = element?.firstElementChild as HTMLElement;
  if (card && cardElement) return { element: cardElement, dropOn: (...at) => dropCard(latest(), card, ...at) };
  const [node, release] = [lane?.node, track?.release];
  if (node && !track) return { element: label, dropOn: (...at) => dropLane(latest(), node, ...at) };
  if (release && !lane) return { element: label, dropOn: (...at) => dropRelease(latest(), release, ...at) };
  return undefined;
}

function sideOf(element: Element, point: Point, isAcross: boolean): "before" | "after" {
  const { left, top, width, height } = element.getBoundingClientRect();
  return (isAcross ? point.x < left + width / 2 : point.y < top + height / 2) ? "before" : "after";
}

function dropCard(board: Board, dragged: PlanNode, target: Element, point: Point): Drop | undefined {
  const { layout } = board;
  const { element, lane, track, card } = hitAt(board, target);
  if (!element || !track || card === dragged) return undefined;
  if (!lane) return { element, run: () => putInRelease(board, dragged, track.release) };
  const other = card && target.closest("[data-card]");
  const beside = other ? { card, side: sideOf(other, point, layout.abreast > 1) } : undefined;
  const run = (): unknown => {
    const from = spotOf(layout, dragged);
    return from && putInCell(board, from, cellAt(layout, lane, track), beside);
  };
  return { element: other ?? element, mark: beside?.side, run };
}

function dropLane(board: Board, dragged: PlanNode, target: Element, point: Point): Drop | undefined {
  const { host, plan, layout } = board;
  const { element, lane, track } = hitAt(board, target);
  const other = lane?.node;
  if (element && track) return { element, run: () => putInRelease(board, dragged, track.release) };
  if (!element || !other || other === dragged) return undefined;
  if (other.level !== dragged.level) return { element, run: () => moveUnder(host, plan, element, [dragged], other) };
  const mark = sideOf(element, point, layout.classic);
  const siblings = childrenOf(plan, other.parent).filter((sibling) => sibling !== dragged);
  const before = siblings[siblings.indexOf(other) + Number(mark === "after")];
  return { element, mark, run: () => moveUnder(host, plan, element, [dragged], other.parent, before) };
}

function dropRelease(board: Board, dragged: Release, target: Element, point: Point): Drop | undefined {
  const { element, lane, track } = hitAt(board, target);
  if (!element || lane || !track || track.release === dragged) return undefined;
  const others = board.plan.releases.filter((release) => release !== dragged);
  const mark = track.release ? sideOf(element, point, !board.layout.classic) : "before";
  const before = track.release && others[others.indexOf(track.release) + Number(mark === "after")];
  return { element, mark, run: () => moveRelease(board, dragged, before) };
}
