import type { VNode } from "preact";
import { isUnderWay } from "../../domain/claims";
import { isClosed } from "../../domain/life-cycle/status-traits";
import { DOC, REQUIREMENT } from "../../domain/plan/item";
import type { PlanNode } from "../../domain/plan/node";
import type { Plan } from "../../domain/plan/plan";
import { flagsOn } from "../../domain/recheck";
import { statisticsOf, type Progress } from "../../domain/statistics";
import { count } from "../../operations/text-format";
import { STATUS_STYLES } from "../content/status";
import { Icon, type IconName } from "../controls/icons";
import { ONE_LINE } from "./card-size";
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
  const classes = {
    "va-box": true,
    "is-project": !node,
    "is-heading": box.frame,
    "is-context": box.isContext,
    "is-in-row": box.isInRow,
    "is-under-way": node && isUnderWay(node),
    "is-far": detail === "title",
    "is-short": box.height === ONE_LINE,
  };
  return (
    <div
      id={id}
      role="treeitem"
      class={Object.entries(classes)
        .flatMap(([name, applies]) => (applies ? name : []))
        .join(" ")}
      style={positionStyle(box)}
      aria-label={item?.title}
      aria-description={node && `${node.level}, ${readiness ?? STATUS_STYLES[node.status].label}`}
      aria-level={box.depth + 1}
      aria-posinset={box.index + 1}
      aria-setsize={parent?.children.length ?? 1}
      aria-expanded={folded + children.length > 0 ? folded === 0 : undefined}
      aria-selected={isSelected}
      data-key={box.key}
      data-status={node?.status}
      data-ready={readiness}
    >
      {detail === "title" && <span class="va-box-title">{item?.title}</span>}
      {detail === "all" && (
        <>
          <Icon name={node ? STATUS_STYLES[node.status].icon : "folder"} />
          <span class="va-box-title">
            <span data-part="title">{item?.title}</span>
          </span>
          {node ? <NodeDetails plan={plan} node={node} readiness={readiness} /> : <ProjectDetails plan={plan} />}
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
    <span class="va-box-details">
      <span class="va-box-level">project</span>
      <ProgressMeter {...statisticsOf(plan).overall} />
    </span>
  );
}

function NodeDetails({ plan, node, readiness }: { plan: Plan; node: PlanNode; readiness?: string }): VNode {
  const { assignee, broken, faults } = node.note;
  const { release, rollUp, attached } = node;
  const requirements = attached.filter((item) => REQUIREMENT.has(item) && item.note.status !== "retired").length;
  const docs = attached.filter(DOC.has).length;
  const rechecks = flagsOn(plan, node).length;
  return (
    <span class="va-box-details">
      <span class="va-box-level">{node.level}</span>
      {release && <span class="va-box-release">{release.title}</span>}

      {(broken || faults.length + node.linkFaults.length > 0) && <Badge icon="triangle-alert" label="Has a problem" />}
      {rechecks > 0 && <Badge icon="refresh-cw" label="Needs a recheck" />}
      {requirements > 0 && <Badge icon="scale" label={count(requirements, "requirement")} />}
      {docs > 0 && <Badge icon="file-text" label={count(docs, "document")} />}
      {assignee && !isClosed(node.status) && <span class="va-box-assignee">{assignee}</span>}
      {readiness && <span class="va-box-ready">{readiness}</span>}
      {!rollUp.isLeaf && !readiness && <ProgressMeter done={rollUp.done} total={rollUp.total} />}
    </span>
  );
}

function Badge({ icon, label }: { icon: IconName; label: string }): VNode {
  return (
    <span class="va-box-badge" data-mark={icon} role="img" aria-label={label}>
      <Icon name={icon} />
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
