import type { VNode } from "preact";
import type { PlanNode } from "../../domain/plan/node";
import { actionTarget } from "../actions/action-target";
import { pointerHandlers } from "../actions/item-handlers";
import { showNodeMenu } from "../actions/node-actions";
import { ProgressBar, StatusMark } from "../content/status";
import { Icon } from "../controls/icons";
import type { MenuEntry, MenuPosition } from "../host";
import { inPixels, type Bounds, type Cell } from "./layout";
import { moveOneStep } from "./moves";
import { findPlacedCard } from "./placed-cards";
import type { StoryMapContext } from "./story-map-context";

export function showCardMenu(map: StoryMapContext, card: PlanNode, place: MenuPosition): void {
  const step = (title: string, icon: MenuEntry["icon"], y: number): MenuEntry => ({
    title,
    icon,
    section: "order",
    run() {
      const from = findPlacedCard(map.layout, card);
      return from && moveOneStep(map, from, { x: 0, y });
    },
  });
  const own = [step("Move up", "arrow-up", -1), step("Move down", "arrow-down", 1)];
  showNodeMenu(actionTarget(map.host, map.plan, card, place), own);
}

interface CardProps {
  readonly map: StoryMapContext;
  readonly cell: Cell;
  readonly card: PlanNode;
  readonly bounds: Bounds;
  /** The element id for the selected card, which the grid's `aria-activedescendant` points to. */
  readonly activeId: string;
}

export function Card({ map, cell, card, bounds, activeId }: CardProps): VNode {
  const { host, plan, warnings, selected } = map;
  const { status, isLeaf, done, total } = card.rollUp;
  const isLane = card === cell.lane.node;
  const isPart = !isLane && cell.lane.node !== undefined && card.parent !== cell.lane.node;
  const assignee = status === "in-progress" || status === "in-review" ? assigneeOf(card) : undefined;
  const remark = isLane ? `Whole ${card.level}` : isPart ? `In ${card.parent?.title}` : undefined;
  return (
    <div
      class={`va-story${isLane || isPart ? " is-partial" : ""}`}
      id={card === selected ? activeId : undefined}
      role="option"
      aria-selected={card === selected}
      data-card={card.ref}
      data-status={status}
      style={inPixels(bounds)}
      {...pointerHandlers(host, plan, card, (place) => showCardMenu(map, card, place))}
    >
      <StatusMark status={status} />
      <span class="va-story-title">{card.title}</span>
      <span class="va-story-details">
        {!isLeaf && <ProgressBar done={done} total={total} />}
        {assignee && <span class="va-story-assignee">{assignee}</span>}
        {remark && <span class="va-story-remark">{remark}</span>}
        <span class="va-story-warnings">
          {card.note.priority === "P1" && status !== "done" && <span aria-label="Priority 1">P1</span>}
          {warnings.flagged.has(card) && (
            <span class="va-story-recheck" role="img" aria-label="Needs a recheck">
              <Icon name="refresh-cw" />
            </span>
          )}
          <LateDependencyWarning later={warnings.late.get(card)} />
        </span>
      </span>
    </div>
  );
}

export function LateDependencyWarning({ later }: { later: PlanNode | undefined }): VNode | null {
  if (!later) return null;
  const when = later.release ? `planned later (${later.release.title})` : "not planned";
  const text = `Depends on ${later.title}, which is ${later.rollUp.isLeaf ? when : "finished only in a later release"}`;
  return (
    <span class="va-story-late" role="img" aria-label={text} title={text}>
      <Icon name="triangle-alert" />
    </span>
  );
}

/** The card's assignee, or else the assignee of a task in progress below it. */
function assigneeOf(node: PlanNode): string | undefined {
  const busy = node.children.find(({ status }) => status === "in-progress");
  return node.note.assignee ?? (busy && assigneeOf(busy));
}
