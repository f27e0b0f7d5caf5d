import type { VNode } from "preact";
import { storyLevelOf } from "../../domain/story-map";
import { count } from "../../operations/text-format";
import { LateDependencyWarning } from "../content/card-warnings";
import { ProgressBar } from "../content/status";
import { inPixels } from "../controls/bounds";
import { Icon } from "../controls/icons";
import type { Viewport } from "../controls/use-viewport";
import { Card } from "./card";
import { cardBounds, visibleCardRange, type Cell } from "./layout";
import { addCard } from "./moves";
import type { StoryMapContext } from "./story-map-context";

interface CellProps {
  readonly map: StoryMapContext;
  readonly cell: Cell;
  readonly viewport: Viewport;
  readonly activeId: string;
}

export function CellView({ map, cell, viewport, activeId }: CellProps): VNode {
  const { layout, plan, warnings } = map;
  const { lane, release, cards, bounds } = cell;
  const [first, end] = lane.folded ? [0, 0] : visibleCardRange(layout, cell, viewport);
  const name = `${lane.node?.title ?? plan.project.title}, ${release?.title ?? "Unplanned"}`;
  const last = cards.length > 0 ? cardBounds(layout, cell, cards.length - 1) : undefined;
  const late = lane.folded ? cards.find((card) => warnings.late.has(card)) : undefined;
  return (
    <div
      class={`va-story-cell${release ? "" : " is-unplanned"}`}
      data-lane={lane.node?.ref ?? ""}
      data-release={release?.ref ?? ""}
      style={inPixels(bounds)}
    >
      <div class="va-story-list" role="listbox" aria-label={name}>
        {cards.slice(first, end).map((card, at) => (
          <Card key={card.ref} {...{ map, cell, card, activeId }} bounds={cardBounds(layout, cell, first + at)} />
        ))}
      </div>
      {lane.folded && last && (
        <span class="va-story-folded-summary" role="group" aria-label={count(cards.length, "card")}>
          <ProgressBar done={cards.filter(({ status }) => status === "done").length} total={cards.length} />
          <LateDependencyWarning later={late && warnings.late.get(late)} />
        </span>
      )}
      {!lane.folded && release?.note.status !== "shipped" && (
        <button
          type="button"
          class={`clickable-icon va-story-add${last ? "" : " is-alone"}`}
          tabIndex={-1}
          aria-label={`Add ${storyLevelOf(plan.levels)} to ${name}`}
          style={inPixels({ top: last ? last.top + last.height : 0 })}
          onClick={({ currentTarget }) => addCard(map, currentTarget, cell)}
        >
          <Icon name="plus" />
        </button>
      )}
    </div>
  );
}
