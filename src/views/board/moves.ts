import { NODE } from "../../domain/plan/item";
import type { PlanNode } from "../../domain/plan/node";
import type { Status } from "../../domain/vocabulary";
import { updateNode } from "../../operations/hierarchy/update-node";
import { moveToStatus, statusRefusal } from "../actions/move-to-status";
import { tryOperation } from "../actions/run-operation";
import type { Draggable, Drop, Point } from "../input/drag-preview";
import { select } from "../navigation/current-plan";
import type { BoardContext } from "./board-context";
import type { Lane } from "./lanes";
import type { PlacedCard } from "./layout";

/** Gives a card another status, another lane, or both. */
export function moveCard(board: BoardContext, within: Element, from: PlacedCard, status: Status, lane?: Lane): unknown {
  const { host, plan } = board;
  const { card, cell } = from;
  const isNewLane = lane !== undefined && lane.key !== cell.lane?.key;
  const properties = isNewLane ? lane.properties : undefined;
  select(host, plan, card);
  if (status !== card.status) return moveToStatus({ host, plan, node: card, within }, status, properties);
  if (properties) return tryOperation(host, plan, updateNode, { node: card.ref, ...properties });
  return isNewLane && host.notify(`${card.title} stays in its lane. Its menu has "Move under…".`);
}

/** Sideways to the next status that the card can have, and up or down to the next lane. */
export function moveOneStep(board: BoardContext, within: Element, from: PlacedCard, { x, y }: Point): unknown {
  const { rows } = board.layout;
  const at = rows.findIndex(({ lane }) => lane === from.cell.lane);
  if (y !== 0) return moveCard(board, within, from, from.card.status, rows[at + y]?.lane);
  const cells = rows[at]?.cells ?? [];
  const ahead = (x > 0 ? cells : cells.toReversed()).filter(({ left }) => (left - from.cell.left) * x > 0);
  const next = ahead.find(({ status }) => !statusRefusal(board.plan, from.card, status)) ?? ahead[0];
  return next && moveCard(board, within, from, next.status);
}

/** `latest` is read on each move, since an agent may change the plan during a drag. */
export function findDraggable(latest: () => BoardContext, target: Element): Draggable | undefined {
  const element = target.closest<HTMLElement>("[data-card]");
  const card = element && latest().plan.byRef(element.dataset.card ?? "");
  if (!card || !NODE.has(card)) return undefined;
  return { element, dropOn: (over) => dropOn(latest(), card, over) };
}

function dropOn(board: BoardContext, card: PlanNode, target: Element): Drop | undefined {
  const element = target.closest<HTMLElement>("[data-column]");
  const from = board.layout.cards.get(card);
  if (!element || !from) return undefined;
  const status = element.dataset.column as Status;
  const lane = board.layout.rows.find(({ lane }) => lane && lane.key === element.dataset.lane)?.lane;
  const isNewLane = lane !== undefined && lane !== from.cell.lane;
  if (status === card.status && !isNewLane) return undefined;
  const isRefused = status === card.status ? !lane?.properties : statusRefusal(board.plan, card, status) !== undefined;
  return { element, mark: isRefused ? "refused" : "into", run: () => moveCard(board, element, from, status, lane) };
}
