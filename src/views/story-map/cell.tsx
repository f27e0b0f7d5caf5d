import type { VNode } from "preact";
import { storyLevelOf } from "../../domain/story-map";
import { count } from "../../operations/text-format";
import { ProgressBar } from "../content/status";
import { Icon } from "../controls/icons";
import type { Viewport } from "../controls/use-viewport";
import type { Board } from "./board";
import { Card, LateMark } from "./card";
import { cardBox, cardsIn, inPixels, type Cell } from "./layout";
import { addCard } from "./moves";

interface CellProps {
  readonly board: Board;
  readonly cell: Cell;
  readonly viewport: Viewport;
  readonly activeId: string;
}

export function CellOfCards({ board, cell, viewport, activeId }: CellProps): VNode {
  const { layout, plan, marks } = board;
  const { lane, release, cards, box } = cell;
  const [first, end] = lane.folded ? [0, 0] : cardsIn(layout, cell, viewport);
  const name = `${lane.node?.title ?? plan.project.title}, ${release?.title ?? "Unplanned"}`;
  const last = cards.length > 0 ? cardBox(layout, cell, cards.length - 1) : undefined;
  const late = lane.folded ? cards.find((card) => marks.late.has(card)) : undefined;
  return (
    <div
      class={`va-story-cell${release ? "" : " is-unplanned"}`}
      role="listbox"
      aria-label={name}
      data-lane={lane.node?.ref ?? ""}
      data-release={release?.ref ?? ""}
      style={inPixels(box)}
    >
      {cards.slice(first, end).map((card, at) => (
        <Card key={card.ref} {...{ board, cell, card, activeId }} box={cardBox(layout, cell, first + at)} />
      ))}
      {lane.folded && last && (
        <span class="va-story-pile" aria-label={count(cards.length, "card")}>
          <ProgressBar done={cards.filter(({ status }) => status === "done").length} total={cards.length} />
          <LateMark later={late && marks.late.get(late)} />
        </span>
      )}
      {!lane.folded && release?.note.status !== "shipped" && (
        <button
          type="button"
          class="clickable-icon va-story-add"
          tabIndex={-1}
          aria-label={`Add ${storyLevelOf(plan.levels)} to ${name}`}
          style={inPixels({ top: last ? last.top + last.height : 0 })}
          onClick={({ currentTarget }) => addCard(board, currentTarget, cell)}
        >
          <Icon name="plus" />
        </button>
      )}
    </div>
  );
}
