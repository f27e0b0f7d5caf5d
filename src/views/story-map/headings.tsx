import type { VNode } from "preact";
import type { PlanNode } from "../../domain/plan/node";
import { storyLevelOf } from "../../domain/story-map";
import { childrenOf } from "../../operations/hierarchy/position";
import { progressOf } from "../../operations/releases/release-progress";
import { actionTarget } from "../actions/action-target";
import { pointerHandlers } from "../actions/item-handlers";
import { showNodeMenu } from "../actions/node-actions";
import { moveUnder } from "../actions/node-dialogs";
import { LateDependencyWarning } from "../content/card-warnings";
import { ProgressBar } from "../content/status";
import { inPixels } from "../controls/bounds";
import { IconButton, menuPositionOf } from "../controls/buttons";
import { Icon } from "../controls/icons";
import type { MenuEntry, MenuPosition } from "../host";
import { focusEntries } from "../navigation/focus";
import { headingLinesIn } from "./heights";
import { cellAt, type LaneTrack, type ReleaseTrack } from "./layout";
import { addCard } from "./moves";
import { showReleaseMenu } from "./release-actions";
import type { StoryMapContext } from "./story-map-context";

export function ReleaseHeading({ map, track }: { map: StoryMapContext; track: ReleaseTrack }): VNode {
  const { host, plan, layout, selected } = map;
  const { release, start, size } = track;
  const { title, date, shipped, goal, done, total } = progressOf(plan, release);
  const showMenu = (place: MenuPosition): void => release && showReleaseMenu(map, release, place);
  return (
    <div
      class={`va-release${release && release === selected ? " is-selected" : ""}`}
      data-release={release?.ref ?? ""}
      style={inPixels(layout.classic ? { top: start, height: size } : { left: start, width: size })}
      {...(release && pointerHandlers(host, plan, release, showMenu))}
    >
      <div class="va-release-label" title={goal || undefined}>
        <span class="va-release-title" role="heading" aria-level={2}>
          {release && <Icon name={shipped ? "rocket" : "milestone"} />}
          <span title={title}>{title}</span>
        </span>
        {release && (
          <IconButton icon="ellipsis" label={`Menu of ${title}`} onClick={(e) => showMenu(menuPositionOf(e))} />
        )}
        <span class="va-release-details">
          <ProgressBar done={done} total={total} />
          {(shipped || date) && <span>{shipped ? "Shipped" : date}</span>}
        </span>
      </div>
    </div>
  );
}

export function LaneHeading({ map, lane }: { map: StoryMapContext; lane: LaneTrack }): VNode {
  const { host, plan, layout, selected, warnings } = map;
  const { node, start, size, span, depth, folded, banner } = lane;
  const hasInner = span > size;
  const bounds = layout.classic
    ? {
        left: start,
        width: span,
        top: depth * layout.tier,
        height: hasInner ? layout.tier : layout.top - depth * layout.tier,
      }
    : { top: start, height: banner || size };
  const showMenu = (place: MenuPosition): void => node && showLaneMenu(map, lane, node, place);
  return (
    <div
      class={`va-lane${banner > 0 ? " is-banner" : ""}${folded ? " is-folded" : ""}${depth === 0 ? " is-outer" : ""}${node && node === selected ? " is-selected" : ""}`}
      data-lane={node?.ref ?? ""}
      data-status={node?.status}
      style={{ ...inPixels(bounds), "--va-depth": depth, "--va-lines": headingLinesIn(bounds.height) }}
      {...(node && pointerHandlers(host, plan, node, showMenu))}
    >
      <div class="va-lane-label">
        {node && (
          <IconButton
            icon={folded ? "chevron-right" : "chevron-down"}
            label={`${folded ? "Unfold" : "Fold"} ${node.title}`}
            onClick={() => toggleFold(map, node)}
          />
        )}
        <span class="va-lane-title" role="heading" aria-level={depth + 3} title={node?.title}>
          {node?.title ?? "Other work"}
        </span>
        {node && node.dependsOn.length > 0 && <LateDependencyWarning later={warnings.late.get(node)} />}
        {node && (
          <IconButton icon="ellipsis" label={`Menu of ${node.title}`} onClick={(e) => showMenu(menuPositionOf(e))} />
        )}
      </div>
    </div>
  );
}

function toggleFold({ state: { folded = [] }, setState }: StoryMapContext, { ref }: PlanNode): void {
  setState({ folded: folded.includes(ref) ? folded.filter((each) => each !== ref) : [...folded, ref] });
}

function showLaneMenu(map: StoryMapContext, lane: LaneTrack, node: PlanNode, place: MenuPosition): void {
  const { host, plan, layout } = map;
  const siblings = childrenOf(plan, node.parent);
  const at = siblings.indexOf(node);
  const moveBefore = (next?: PlanNode) => () => moveUnder(host, plan, place.within, [node], node.parent, next);
  const planned = layout.releases.filter(({ release }) => release?.note.status !== "shipped");
  const track = planned.find(({ release }) => release === node.release) ?? planned.at(-1);
  const entries: (MenuEntry | false | undefined)[] = [
    ...focusEntries(map, node),
    track && {
      title: `Add ${storyLevelOf(plan.levels)}…`,
      icon: "plus",
      section: "order",
      run: () => addCard(map, place.within, cellAt(layout, lane, track)),
    },
    at > 0 && { title: "Move earlier", icon: "arrow-up", section: "order", run: moveBefore(siblings[at - 1]) },
    siblings[at + 1] && {
      title: "Move later",
      icon: "arrow-down",
      section: "order",
      run: moveBefore(siblings[at + 2]),
    },
  ];
  showNodeMenu(
    actionTarget(host, plan, node, place),
    entries.filter((entry) => !!entry),
  );
}
