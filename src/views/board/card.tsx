import type { VNode } from "preact";
import type { PlanNode } from "../../domain/plan/node";
import { updateNode } from "../../operations/hierarchy/update-node";
import { actionTarget } from "../actions/action-target";
import { pointerHandlers } from "../actions/item-handlers";
import { showNodeMenu } from "../actions/node-actions";
import { runOperation } from "../actions/run-operation";
import { CardWarnings } from "../content/card-warnings";
import { ProgressBar, StatusMark } from "../content/status";
import { inPixels } from "../controls/bounds";
import { showForm } from "../controls/dialog";
import type { MenuPosition } from "../host";
import { AgentMark, useAgentsOn } from "../run/agent-mark";
import type { BoardContext } from "./board-context";
import type { PlacedCard } from "./layout";

export function showCardMenu({ host, plan }: BoardContext, card: PlanNode, place: MenuPosition): void {
  const assign = (): unknown =>
    showForm(place.within, {
      title: `Assign ${card.title}`,
      action: "Assign",
      fields: { assignee: { label: "Assignee", value: card.note.assignee, optional: true } },
      submit: ({ assignee }) => runOperation(host, plan, updateNode, { node: card.ref, assignee }),
    });
  showNodeMenu(actionTarget(host, plan, card, place), [
    { title: "Assign…", icon: "user", section: "set", run: assign },
  ]);
}

interface CardProps {
  readonly board: BoardContext;
  readonly placed: PlacedCard;
  /** Where its cell begins. */
  readonly cellTop: number;
  /** The element id for the selected card, which the board's `aria-activedescendant` points to. */
  readonly activeId: string;
}

export function Card({ board, placed: { card, cell, bounds }, cellTop, activeId }: CardProps): VNode {
  const { host, plan, selected } = board;
  const { status, isLeaf, done, total } = card.rollUp;
  const { assignee } = card.note;
  const agents = useAgentsOn(card);
  return (
    <div
      class="va-story"
      id={card === selected ? activeId : undefined}
      role="option"
      aria-selected={card === selected}
      title={card.title}
      data-card={card.ref}
      data-status={status}
      style={inPixels({ ...bounds, left: bounds.left - cell.left, top: bounds.top - cellTop })}
      {...pointerHandlers(host, plan, card, (place) => showCardMenu(board, card, place))}
    >
      <StatusMark status={status} />
      <span class="va-story-title">{card.title}</span>
      <span class="va-story-details">
        {!isLeaf && <ProgressBar done={done} total={total} />}
        {agents ? <AgentMark {...agents} /> : assignee && <span class="va-story-assignee">{assignee}</span>}
        {card.parent && <span class="va-story-remark">{card.parent.title}</span>}
        <CardWarnings plan={plan} card={card} />
      </span>
    </div>
  );
}
