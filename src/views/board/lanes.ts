import { isClosed } from "../../domain/life-cycle/status-traits";
import { groupBy } from "../../domain/multimap";
import type { PlanNode } from "../../domain/plan/node";
import type { Plan } from "../../domain/plan/plan";

export interface Lane {
  readonly key: string;
  readonly title: string;
  readonly cards: readonly PlanNode[];
  /** What a card that is dropped here gets. Missing where a drop can't change a card's lane. */
  readonly properties?: { readonly release?: string; readonly assignee?: string };
}

interface LaneKindSpec {
  readonly label: (plan: Plan) => string;
  readonly lanesOf?: (plan: Plan, focus: PlanNode | undefined, cards: readonly PlanNode[]) => Lane[];
}

export type LaneKind = "none" | "epic" | "release" | "assignee";

export const LANE_KINDS: Record<LaneKind, LaneKindSpec> = {
  none: { label: () => "No lanes" },
  epic: { label: ({ levels }) => `Lanes by ${levels[0]}`, lanesOf: epicLanes },
  release: { label: () => "Lanes by release", lanesOf: (plan, _, cards) => releaseLanes(plan, cards) },
  assignee: { label: () => "Lanes by assignee", lanesOf: (_, __, cards) => assigneeLanes(cards) },
};

/** One for each top-level node, or each child of the focused one. Finished lanes come last. */
function epicLanes(plan: Plan, focus: PlanNode | undefined, cards: readonly PlanNode[]): Lane[] {
  const topOf = (node: PlanNode): PlanNode => (node.parent && node.parent !== focus ? topOf(node.parent) : node);
  const byTop = groupBy(cards, (card) => (card !== focus && topOf(card).children.length > 0 ? topOf(card) : undefined));
  const lanes = [...(focus?.children ?? plan.roots), undefined].flatMap((top) => {
    const own = byTop.get(top);
    return own ? { key: top?.ref ?? "other", title: top?.title ?? "Other work", cards: own } : [];
  });
  const isFinished = (lane: Lane): number => Number(lane.cards.every(({ status }) => isClosed(status)));
  return lanes.sort((a, b) => isFinished(a) - isFinished(b));
}

/** An open release has a lane while it is empty too, to drop cards on. */
function releaseLanes(plan: Plan, cards: readonly PlanNode[]): Lane[] {
  const byRelease = groupBy(cards, ({ release }) => release);
  return [...plan.releases, undefined]
    .filter((release) => byRelease.has(release) || release?.note.status !== "shipped")
    .map((release) => ({
      key: release?.ref ?? "unplanned",
      title: release?.title ?? "Unplanned",
      cards: byRelease.get(release) ?? [],
      properties: { release: release?.ref ?? "none" },
    }));
}

function assigneeLanes(cards: readonly PlanNode[]): Lane[] {
  const byAssignee = groupBy(cards, ({ note }) => note.assignee ?? "");
  const names = [...byAssignee.keys()].filter(Boolean).sort((a, b) => a.localeCompare(b));
  return [...names, ""].map((assignee) => ({
    key: `@${assignee}`,
    title: assignee || "Unassigned",
    cards: byAssignee.get(assignee) ?? [],
    properties: { assignee },
  }));
}
