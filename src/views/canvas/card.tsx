import type { VNode } from "preact";
import { isUnderWay } from "../../domain/claims";
import type { PlanNode } from "../../domain/plan/node";
import type { Plan } from "../../domain/plan/plan";
import { statisticsOf, type Progress } from "../../domain/statistics";
import { STATUS_STYLES } from "../content/status";
import { Icon } from "../controls/icons";
import { AgentMark, useAgentsOn, type AgentsOnCard } from "../run/agent-mark";
import { assigneeShownOn, badgesOf, descriptionOf, type Badge } from "./card-details";
import { linesThatFit } from "./card-size";
import type { Rect } from "./geometry";
import type { Box } from "./scene";

export interface CardProps {
  readonly plan: Plan;
  readonly box: Box;
  /** "none" for a card off the screen, which exists only for screen readers, and "title" when zoomed far out. */
  readonly detail: "none" | "title" | "all";
  readonly id?: string;
  readonly isSelected?: boolean;
  /** The text of the badge for work that could start now. */
  readonly readiness?: string;
  /** Whether it has a handle to drag a new arrow from. */
  readonly hasPort?: boolean;
}

export function positionStyle({ x, y, width, height }: Rect): Record<string, string> {
  return { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` };
}

/** A card has no listeners. The canvas handles events for all cards, and identifies their parts by `data-part`. */
export function Card({ plan, box, detail, id, isSelected, readiness, hasPort }: CardProps): VNode {
  const { node, item, parent, folded, children } = box;
  const canFold = parent !== undefined && folded + children.length > 0;
  const badges = node && detail === "all" ? badgesOf(plan, node, folded > 0) : [];
  // The cards of an unfolded parent's tasks show their agents themselves.
  const agents = useAgentsOn(folded > 0 || node?.rollUp.isTask ? node : undefined);
  const classes = {
    "va-box": true,
    "is-project": !node,
    "is-heading": box.frame,
    "is-context": box.isContext,
    "is-in-row": box.isInRow,
    "is-under-way": node && isUnderWay(node),
    "is-far": detail === "title",
  };
  return (
    <div
      id={id}
      role="treeitem"
      class={Object.entries(classes)
        .flatMap(([name, applies]) => (applies ? name : []))
        .join(" ")}
      style={{ ...positionStyle(box), "--va-lines": linesThatFit(box.height, detail === "title") }}
      aria-label={detail === "none" ? item?.title : undefined}
      aria-description={node && descriptionOf(node, readiness, badges, agents)}
      aria-level={box.depth + 1}
      aria-posinset={box.index + 1}
      aria-setsize={parent?.children.length ?? 1}
      aria-expanded={folded + children.length > 0 ? folded === 0 : undefined}
      aria-selected={isSelected}
      data-key={box.key}
      data-status={node?.status}
      data-ready={readiness}
    >
      {detail === "title" && (
        <span class="va-box-title" title={item?.title}>
          {item?.title}
        </span>
      )}
      {detail === "all" && (
        <>
          <Icon name={node ? STATUS_STYLES[node.status].icon : "folder"} />
          <span class="va-box-title" title={item?.title}>
            <span data-part="title">{item?.title}</span>
          </span>
          {node ? <NodeDetails {...{ node, badges, readiness, agents }} /> : <ProjectDetails plan={plan} />}
          {canFold && (
            <span class="va-box-fold" data-part="fold" aria-hidden="true">
              {folded || <Icon name="chevron-up" />}
            </span>
          )}
          {hasPort && node && <span class="va-box-port" data-part="port" />}
        </>
      )}
    </div>
  );
}

export function Frame({ box }: { box: Box }): VNode {
  return <div class="va-frame" data-status={box.node?.status} style={positionStyle(box.frame ?? box)} />;
}

function ProjectDetails({ plan }: { plan: Plan }): VNode {
  return (
    <span class="va-box-details" aria-hidden="true">
      <span class="va-box-level">project</span>
      <ProgressMeter {...statisticsOf(plan).overall} />
    </span>
  );
}

interface NodeDetailsProps {
  readonly node: PlanNode;
  readonly badges: readonly Badge[];
  readonly readiness?: string;
  readonly agents?: AgentsOnCard;
}

function NodeDetails({ node, badges, readiness, agents }: NodeDetailsProps): VNode {
  const { release, rollUp } = node;
  const assignee = assigneeShownOn(node);
  return (
    <span class="va-box-details" aria-hidden="true">
      <span class="va-box-level">{node.level}</span>
      {release && (
        <span class="va-box-release" title={release.title}>
          {release.title}
        </span>
      )}
      {badges.map(({ icon, label }) => (
        <span key={icon} class="va-box-badge" data-mark={icon} title={label}>
          <Icon name={icon} />
        </span>
      ))}
      {agents && <AgentMark {...agents} />}
      {assignee && !agents && (
        <span class="va-box-assignee" title={assignee}>
          {assignee}
        </span>
      )}
      {readiness && <span class="va-box-ready">{readiness}</span>}
      {!rollUp.isLeaf && !readiness && <ProgressMeter done={rollUp.done} total={rollUp.total} />}
    </span>
  );
}

/** Not a `progress` element, which an exported picture would draw in the browser's own look. */
function ProgressMeter({ done, total }: Progress): VNode {
  return (
    <span class="va-box-meter" style={{ "--va-done": `${(100 * done) / Math.max(1, total)}%` }}>
      {done}/{total}
    </span>
  );
}
