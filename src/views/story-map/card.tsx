import type { VNode } from "preact";
import type { PlanNode } from "../../domain/plan/node";
import { actionTarget } from "../actions/action-target";
import { pointerHandlers } from "../actions/item-handlers";
import { showNodeMenu } from "../actions/node-actions";
import { CardWarnings } from "../content/card-warnings";
import { ProgressBar, StatusMark } from "../content/status";
import { inPixels, type Bounds } from "../controls/bounds";
import type { MenuEntry, MenuPosition } from "../host";
import { AgentMark, useAgentsOn } from "../run/agent-mark";
import { type Cell } from "./layout";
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
  const { host, plan, selected } = map;
  const { status, isLeaf, done, total } = card.rollUp;
  const agents = useAgentsOn(card);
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
      <span class="va-story-title" title={card.title}>
        {card.title}
      </span>
      <span class="va-story-details">
        {!isLeaf && <ProgressBar done={done} total={total} />}
        {agents ? <AgentMark {...agents} /> : assignee && <span class="va-story-assignee">{assignee}</span>}
        {remark && (
          <span class="va-story-remark" title={remark}>
            {remark}
          </span>
        )}
        <CardWarnings plan={plan} card={card} />
      </span>
    </div>
  );
}

/** The card's assignee, or else the assignee of a task in progress below it. */
function assigneeOf(node: PlanNode): string | undefined {
  const busy = node.children.find(({ status }) => status === "in-progress");
  return node.note.assignee ?? (busy && assigneeOf(busy));
}
