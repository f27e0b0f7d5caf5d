import { backlogOf } from "../../domain/backlog";
import { isUnderWay } from "../../domain/claims";
import { blocksChildren, isClosed, isCounted } from "../../domain/life-cycle/status-traits";
import { memoize } from "../../domain/memoize";
import { groupBy } from "../../domain/multimap";
import type { PlanNode } from "../../domain/plan/node";
import type { Plan } from "../../domain/plan/plan";
import { STATUSES, type Status } from "../../domain/vocabulary";
import { lastLogTimeIn } from "../../notes/log";
import type { DisplayOptions } from "../navigation/display-options";
import { searchPredicate } from "../navigation/search";
import type { ViewState } from "../view";
import { LANE_KINDS, type Lane, type LaneKind } from "./lanes";

export interface BoardState extends DisplayOptions {
  lanes: LaneKind;
  /** The keys of the folded lanes. */
  folded: string[];
}

export interface Row {
  /** None on a board without lanes. */
  readonly lane: Lane | undefined;
  readonly cells: ReadonlyMap<Status, readonly PlanNode[]>;
}

export interface Table {
  readonly rows: readonly Row[];
  /** Each with how many cards it has. */
  readonly columns: readonly { readonly status: Status; readonly count: number }[];
}

export function tableOf(plan: Plan, focus: PlanNode | undefined, state: ViewState & Partial<BoardState>): Table {
  const matches = searchPredicate(state.query);
  const isShown = (card: PlanNode): boolean => {
    if (isClosed(card.status) && state.hidesDone) return false;
    if (matches) return matches(card) || card.ancestors.some(matches);
    return state.showsShipped === true || !isClosed(card.status) || card.release?.note.status !== "shipped";
  };
  const cards = inBoardOrder(plan, cardsAt(focus ? [focus] : plan.roots, []).filter(isShown));
  const byStatus = groupBy(cards, ({ status }) => status);
  const columns = STATUSES.filter((status) => isCounted(status) || byStatus.has(status)).map((status) => ({
    status,
    count: byStatus.get(status)?.length ?? 0,
  }));

  const lanes = LANE_KINDS[state.lanes ?? "none"]?.lanesOf?.(plan, focus, cards);
  if (!lanes) return { columns, rows: cards.length > 0 ? [{ lane: undefined, cells: byStatus }] : [] };
  const rows = lanes.map((lane) => ({ lane, cells: groupBy(lane.cards, ({ status }) => status) }));
  return { columns, rows };
}

/** The tasks, and the parents whose status is their own. A draft or cancelled parent stands for all that is below it. */
function cardsAt(nodes: readonly PlanNode[], cards: PlanNode[]): PlanNode[] {
  for (const node of nodes) {
    const { status, isTask } = node.rollUp;
    if (isTask || blocksChildren(status) || status === "in-review" || isUnderWay(node)) cards.push(node);
    if (node.childList && isCounted(status)) cardsAt(node.children, cards);
  }
  return cards;
}

/** "To do" starts with what agents will take next, and "Done" with what they finished last. The rest keeps its order. */
function inBoardOrder(plan: Plan, cards: readonly PlanNode[]): PlanNode[] {
  const isOnBoard = new Set(cards);
  const ready = backlogOf(plan).ready.filter((card) => isOnBoard.has(card));
  const finished = cards.filter((card) => card.status === "done" && lastEntryTime(card) > 0);
  return [...new Set([...ready, ...finished.sort((a, b) => lastEntryTime(b) - lastEntryTime(a)), ...cards])];
}

const lastEntryTime = memoize(
  (node: PlanNode) => node.version,
  ({ note }) => lastLogTimeIn(note.text),
);
