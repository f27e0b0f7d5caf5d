import type { LogEntry, LogEvent } from "../../domain/life-cycle/log-events";
import { isCounted } from "../../domain/life-cycle/status-traits";
import type { NodeNote } from "../../domain/note";
import type { Status } from "../../domain/vocabulary";
import type { Conflict } from "./conflict";
import { otherSide, type Side, type Sides } from "./sides";

/** What one version of a node says about the work on it. */
export interface NodeWork {
  readonly note: NodeNote;
  /** Its status apart from its children. */
  readonly own: Status;
  /** What this side added to the log. */
  readonly added: readonly LogEntry[];
}

/** Whose status, assignee and branch a node gets. They belong together, so they are not merged one by one. */
export interface WorkOutcome {
  readonly winner: Side;
  /** The other side worked on it too, and is overruled. */
  readonly isContested: boolean;
  readonly conflicts: readonly Conflict[];
}

export const STARTS: readonly LogEvent["type"][] = ["started", "took-over", "resumed"];

/** If both sides worked on a node, the higher status wins. So no work is cancelled, and no question is dropped. */
const RANK: Record<Status, number> = {
  todo: 0,
  draft: 1,
  cancelled: 2,
  "in-progress": 3,
  done: 4,
  "in-review": 5,
  blocked: 20,
};
/** Added for work that was sent back or reopened, which then wins over any status but `blocked`. */
const RETURNED = 10;

export const hasAdded = ({ added }: NodeWork, ...types: readonly LogEvent["type"][]): boolean =>
  added.some(({ event }) => types.includes(event.type));

/** Of two starts, that of the `remote` side wins, since it was shared first. */
export function decideWork(sides: Sides<NodeWork>, remote: Side): WorkOutcome {
  const { base, first, second } = sides;
  const hasWorked = ({ own, added }: NodeWork): boolean =>
    own !== base.own || added.some(({ event }) => event.type !== "remark");
  if (!hasWorked(first) || !hasWorked(second)) {
    // If neither did, only roll-up has written the status, and it does so again after the merge.
    const isSecond =
      hasWorked(second) ||
      (!hasWorked(first) && first.note.status === base.note.status && first.note.ownStatus === base.note.ownStatus);
    return { winner: isSecond ? "second" : "first", isContested: false, conflicts: [] };
  }
  const lead =
    rankOf(second) - rankOf(first) || Number(hasAdded(second, ...STARTS)) - Number(hasAdded(first, ...STARTS));
  const winner = lead > 0 ? "second" : lead === 0 && hasAdded(first, ...STARTS) ? remote : "first";
  return { winner, isContested: true, conflicts: conflictsBetween(base, sides[winner], sides[otherSide(winner)]) };
}

function rankOf(work: NodeWork): number {
  const isOpen = work.own === "todo" || work.own === "in-progress";
  return RANK[work.own] + (isOpen && hasAdded(work, "sent-back", "reopened") ? RETURNED : 0);
}

/** One side being further along is no conflict. Opposite decisions are. */
function conflictsBetween(base: NodeWork, winner: NodeWork, loser: NodeWork): Conflict[] {
  const isDropped = !isCounted(winner.own) || !isCounted(loser.own);
  const isOpposed = isDropped || (hasAdded(loser, "accepted") && hasAdded(winner, "sent-back"));
  const hasDecided =
    loser.own !== base.own && loser.own !== winner.own && !(loser.own === "todo" && hasAdded(loser, "paused"));
  const { assignee = "" } = loser.note;
  const wasAssigned =
    ![base.note.assignee, winner.note.assignee, ""].includes(assignee) &&
    !loser.added.some(({ who }) => who === assignee);
  return [
    ...(isOpposed && hasDecided
      ? [{ kind: "property", key: "status", kept: winner.own, other: loser.own } as const]
      : []),
    ...(wasAssigned
      ? [{ kind: "property", key: "assignee", kept: winner.note.assignee ?? "", other: assignee } as const]
      : []),
  ];
}
