import { requireCheckedWork, requireExistingWork } from "../checks/guards";
import { PlanNode } from "../plan/node";
import type { Plan } from "../plan/plan";
import { Refusal } from "../refusal";
import { rollUp } from "../roll-up";
import { STATUSES, type Status } from "../vocabulary";
import { requireNoObjection } from "./completion-checks";
import {
  requireFinishedChildren,
  requireNothingAwaitsPerson,
  requireOpenAncestors,
  requireOwnership,
  requirePlannedWorkflow,
  requireTaskOfRun,
  requireUnderWay,
  requireValidNote,
  type Guard,
} from "./guards";
import type { LogEvent } from "./log-events";
import { needsAcceptance } from "./own-status";
import { rolledUpStatusRefusal, unattendedStatusRefusal, wrongStatusRefusal } from "./refusals";
import { actorOf, type Action, type Actor, type StatusChange } from "./status-change";
import { blocksChildren, isCounted, isTentative } from "./status-traits";

export interface Transition {
  readonly action: Action;
  readonly from: readonly Status[];
  readonly to: readonly Status[];
  readonly by: readonly Actor[];
  readonly guards?: readonly Guard[];
  readonly logs?: (statusChange: StatusChange) => LogEvent | undefined;
}

const ANYONE = ["person", "agent", "unattended"] as const;
/** A person's decision, which an agent beside them may pass on. */
const PERSON = ["person", "agent"] as const;
const AGENTS = ["agent", "unattended"] as const;

const OPEN = ["todo", "in-progress"] as const;
const UNFINISHED = [...OPEN, ...STATUSES.filter(isTentative)];
const UNCOUNTED = STATUSES.filter((status) => !isCounted(status));
const BLOCKING = STATUSES.filter(blocksChildren);
const allBut = (...statuses: Status[]): Status[] => STATUSES.filter((status) => !statuses.includes(status));

const reported = ({ report }: StatusChange): LogEvent | undefined => report;
const remark = ({ text }: StatusChange): LogEvent | undefined => (text ? { type: "remark", text } : undefined);
const reportOrRemark = (statusChange: StatusChange): LogEvent | undefined =>
  statusChange.report ?? remark(statusChange);
const accepted = ({ text, caller }: StatusChange): LogEvent => ({
  type: "accepted",
  text,
  isPassedOn: caller.role === "agent",
});
const sentBack = ({ text }: StatusChange): LogEvent => ({ type: "sent-back", text });
const reopened = ({ text }: StatusChange): LogEvent => ({ type: "reopened", text });
const reviewAsked = ({ text }: StatusChange): LogEvent => ({ type: "review-asked", text });

function answered({ text, node }: StatusChange): LogEvent | undefined {
  const question = node.note.blockedReason;
  return text ? { type: "answered", answer: text, question } : question ? { type: "unblocked", question } : undefined;
}

/** A person who marks work as done accepts it, and drops its question. */
function markedDone(statusChange: StatusChange): LogEvent | undefined {
  const { note, rollUp } = statusChange.node;
  if (needsAcceptance(note, rollUp.own)) return accepted(statusChange);
  return statusChange.from === "blocked" ? answered(statusChange) : remark(statusChange);
}

/** An agent may create a node as done, unless the node has unticked boxes. */
const requireMetBoxes: Guard = ({ node }) => {
  if (node.note.content.unmetBoxes.length === 0) return;
  throw new Refusal("wrong-status", `"${node.title}" can't be created as done, since it has unticked boxes.`, {
    fix: "Tick those that are met, or leave its status out.",
  });
};

const START_GUARDS = [
  requireTaskOfRun,
  requireValidNote,
  requireFinishedChildren,
  requireOpenAncestors,
  requirePlannedWorkflow,
  requireOwnership,
];

/** Every way in which a node's own status changes. The first row that fits the action, statuses and actor decides. */
// prettier-ignore
const TRANSITIONS: readonly Transition[] = [
  { action: "start",    from: OPEN,                   to: ["in-progress"],       by: ANYONE,     logs: reported, guards: START_GUARDS },
  { action: "pause",    from: ["in-progress"],        to: ["todo"],              by: ANYONE,     logs: reported, guards: [requireUnderWay, requireOwnership] },
  { action: "block",    from: [...UNFINISHED, "blocked"], to: ["blocked"],    by: ANYONE,     logs: reported, guards: [requireOwnership] },
  { action: "block",    from: ["in-review"],          to: ["blocked"],           by: PERSON,     logs: reported },
  { action: "complete", from: [...UNFINISHED, "in-review"], to: ["in-review"], by: ANYONE,    logs: reported },
  { action: "complete", from: [...UNFINISHED, "in-review"], to: ["done"],     by: ANYONE,     logs: reported, guards: [requireNoObjection] },

  { action: "set",      from: ["in-review"],          to: ["done"],              by: PERSON,     logs: accepted, guards: [requireCheckedWork] },
  { action: "set",      from: ["in-review"],          to: OPEN,                  by: PERSON,     logs: sentBack },
  { action: "set",      from: ["in-review"],          to: BLOCKING,             by: PERSON,     logs: remark },
  { action: "set",      from: allBut("in-review"),    to: ["done"],              by: ["person"], logs: markedDone, guards: [requireFinishedChildren] },
  { action: "set",      from: UNFINISHED,          to: ["done"],              by: AGENTS,     logs: reportOrRemark, guards: [requireNoObjection] },
  { action: "set",      from: ["blocked"],            to: [...OPEN, ...UNCOUNTED], by: PERSON,     logs: answered },
  { action: "set",      from: ["blocked"],            to: ["in-review"],         by: ["person"], logs: answered, guards: [requireFinishedChildren] },
  { action: "set",      from: allBut("blocked"),      to: ["in-review"],         by: ANYONE,     logs: reviewAsked, guards: [requireFinishedChildren] },
  { action: "set",      from: ["done"],               to: [...OPEN, ...BLOCKING], by: ANYONE,   logs: reopened },
  { action: "set",      from: OPEN,                   to: UNCOUNTED,             by: ANYONE,     logs: remark, guards: [requireNothingAwaitsPerson] },
  { action: "set",      from: [...OPEN, ...UNCOUNTED], to: [...OPEN, ...BLOCKING], by: ANYONE, logs: remark },

  { action: "send-back", from: ["done"],              to: ["todo"],              by: PERSON,     logs: sentBack },
  { action: "recheck",  from: ["done"],               to: ["todo"],              by: PERSON },
  { action: "recheck",  from: ["in-review"],          to: ["todo"],              by: PERSON,     logs: sentBack },
  { action: "return",   from: ["in-review"],          to: ["todo"],              by: ANYONE,     logs: reopened },

  { action: "create",   from: STATUSES,               to: ["done"],              by: AGENTS,     guards: [requireMetBoxes, requireExistingWork] },
  { action: "create",   from: STATUSES,               to: STATUSES,              by: ANYONE },
  { action: "import",   from: STATUSES,               to: STATUSES,              by: ANYONE },
];

function rowsFor({ action, from, to }: Pick<StatusChange, "action" | "from" | "to">): Transition[] {
  return TRANSITIONS.filter((row) => row.action === action && row.from.includes(from) && row.to.includes(to));
}

/** The row that allows this change for this caller. It does not run the row's guards. */
export function transitionFor(statusChange: StatusChange): Transition {
  const actor = actorOf(statusChange.caller);
  const rows = rowsFor(statusChange);
  const row = rows.find(({ by }) => by.includes(actor));
  if (row) return row;
  throw rows.some(({ by }) => by.includes("agent"))
    ? unattendedStatusRefusal(statusChange)
    : wrongStatusRefusal(statusChange);
}

/** Refuses a status change that the table doesn't allow, and returns what it logs. */
export function validateStatusChange(statusChange: StatusChange): LogEvent | undefined {
  const { guards = [], logs } = transitionFor(statusChange);
  for (const guard of guards) guard(statusChange);
  return logs?.(statusChange);
}

/** Whether a node keeps a status that is set on it. Otherwise its children decide. */
export function canHaveStatus(node: PlanNode, status: Status): boolean {
  // On a parent that is blocked, a draft, cancelled or claimed, `todo` hands the status back to roll-up.
  const clearsOwnStatus =
    status === "todo" && node.rollUp.own !== "todo" && node.rollUp.own === node.status && node.status !== "done";
  return clearsOwnStatus || status === node.status || rollUp(node, status).status === status;
}

/** Why a person's change of status would be refused, so that a view can tell before it is tried. */
export function refusalOfPerson(plan: Plan, node: PlanNode, to: Status, action: Action = "set"): Refusal | undefined {
  if (to === node.status) return undefined;
  if (!canHaveStatus(node, to)) return rolledUpStatusRefusal(node, to);
  try {
    const caller = { role: "person", name: "" } as const;
    validateStatusChange({ action, plan, node, from: node.status, to, caller, claims: new Map() });
    return undefined;
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
}
