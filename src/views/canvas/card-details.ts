import { isClosed } from "../../domain/life-cycle/status-traits";
import { DOC, REQUIREMENT } from "../../domain/plan/item";
import type { PlanNode } from "../../domain/plan/node";
import type { Plan } from "../../domain/plan/plan";
import { aboveFlaggedWork, flagsOn } from "../../domain/recheck";
import { count } from "../../operations/text-format";
import { STATUS_STYLES } from "../content/status";
import type { IconName } from "../controls/icons";
import type { AgentsOnCard } from "../run/agent-mark";

export interface Badge {
  readonly icon: IconName;
  readonly label: string;
}

export function badgesOf(plan: Plan, node: PlanNode, isFolded: boolean): Badge[] {
  const { note, attached, linkFaults } = node;
  const requirements = attached.filter((item) => REQUIREMENT.has(item) && item.note.status !== "retired").length;
  const docs = attached.filter(DOC.has).length;
  const isFlagged = flagsOn(plan, node).length > 0;
  const hidesFlagged = isFolded && !isFlagged && aboveFlaggedWork(plan).has(node);
  const badges: (Badge | false)[] = [
    (note.broken || note.faults.length + linkFaults.length > 0) && { icon: "triangle-alert", label: "Has a problem" },
    isFlagged && { icon: "refresh-cw", label: "Needs a recheck" },
    hidesFlagged && { icon: "refresh-cw", label: "Work in it needs a recheck" },
    requirements > 0 && { icon: "scale", label: count(requirements, "requirement") },
    docs > 0 && { icon: "file-text", label: count(docs, "document") },
  ];
  return badges.filter((badge) => badge !== false);
}

export function assigneeShownOn({ note, status }: PlanNode): string | undefined {
  return isClosed(status) ? undefined : note.assignee;
}

/** The line below a card's title, in words for a screen reader. */
export function descriptionOf(
  node: PlanNode,
  readiness: string | undefined,
  badges: readonly Badge[],
  agents?: AgentsOnCard,
): string {
  const { isLeaf, done, total } = node.rollUp;
  const status = readiness ?? STATUS_STYLES[node.status].label;
  const progress = !isLeaf && `${done} of ${total} done`;
  const parts = [node.level, status, node.release?.title, assigneeShownOn(node), agents?.description, progress];
  return [...parts, ...badges.map(({ label }) => label)].filter(Boolean).join(", ");
}
