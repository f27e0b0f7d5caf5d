import type { VNode } from "preact";
import type { PlanNode } from "../../domain/plan/node";
import { actionTarget } from "../actions/action-target";
import { pointerHandlers } from "../actions/item-handlers";
import { showNodeMenu } from "../actions/node-actions";
import { ProgressBar, StatusMark } from "../content/status";
import { Icon } from "../controls/icons";
import type { MenuEntry, MenuPlace } from "../host";
import type { Board } from "./board";
import { inPixels, type Box, type Cell } from "./layout";
import { nudge } from "./moves";
import { spotOf } from "./spots";

export function showCardMenu(board: Board, card: PlanNode, place: MenuPlace): void {
  const step = (title: string, icon: MenuEntry["icon"], y: number): MenuEntry => ({
    title,
    icon,
    section: "order",
    run() {
      const from = spotOf(board.layout, card);
      return from && nudge(board, from, { x: 0, y });
    },
  });
  const own = [step("Move up", "arrow-up", -1), step("Move down", "arrow-down", 1)];
  showNodeMenu(actionTarget(board.host, board.plan, card, place), own);
}

interface CardProps {
  readonly board: Board;
  readonly cell: Cell;
  readonly card: PlanNode;
  readonly box: Box;
  /** Given to the selected card, by which the map tells a screen reader where it is. */
  readonly activeId: string;
}

export function Card({ board, cell, card, box, activeId }: CardProps): VNode {
  const { host, plan, marks, selected } = board;
  const { status, isLeaf, done, total } = card.rollUp;
  const isLane = card === cell.lane.node;
  const isPart = !isLane && cell.lane.node !== undefined && card.parent !== cell.lane.node;
  const worker = status === "in-progress" || status === "in-review" ? workerOn(card) : undefined;
  const remark = isLane ? `Whole ${card.level}` : isPart ? `In ${card.parent?.title}` : undefined;
  return (
    <div
      class={`va-story${isLane || isPart ? " is-apart" : ""}`}
      id={card === selected ? activeId : undefined}
      role="option"
      aria-selected={card === selected}
      data-card={card.ref}
      data-status={status}
      style={inPixels(box)}
      {...pointerHandlers(host, plan, card, (place) => showCardMenu(board, card, place))}
    >
      <StatusMark status={status} />
      <span class="va-story-title">{card.title}</span>
      <span class="va-story-facts">
        {!isLeaf && <ProgressBar done={done} total={total} />}
        {worker && <span class="va-story-worker">{worker}</span>}
        {remark && <span class="va-story-remark">{remark}</span>}
        <span class="va-story-marks">
          {card.note.priority === "P1" && status !== "done" && <span aria-label="Priority 1">P1</span>}
          {marks.flagged.has(card) && (
            <span class="va-story-recheck" role="img" aria-label="Needs a recheck">
              <Icon name="refresh-cw" />
            </span>
          )}
          <LateMark later={marks.late.get(card)} />
        </span>
      </span>
    </div>
  );
}

export function LateMark({ later }: { later: PlanNode | undefined }): VNode | null {
  if (!later) return null;
  const when = later.release ? `planned later (${later.release.title})` : "not planned";
  const text = `Depends on ${later.title}, which is ${later.rollUp.isLeaf ? when : "finished only in a later release"}`;
  return (
    <span class="va-story-late" role="img" aria-label={text} title={text}>
      <Icon name="triangle-alert" />
    </span>
  );
}

/** Who has the card, or else a task on it. */
function workerOn(node: PlanNode): string | undefined {
  const busy = node.children.find(({ status }) => status === "in-progress");
  return node.note.assignee ?? (busy && workerOn(busy));
}
