import type * as z from "zod";
import { isUnderWay } from "../../domain/claims";
import { bindingOn } from "../../domain/inheritance";
import { subtrees, type PlanNode } from "../../domain/plan/node";
import {
  EDITABLE_PROPERTIES,
  plainChanges,
  type EditableKey,
  type TypedValue,
} from "../../domain/properties/plain-properties";
import { flagsOn } from "../../domain/recheck";
import { Refusal } from "../../domain/refusal";
import { priorityWords, statusWords, type Words } from "../../domain/spellings";
import { PRIORITIES, type Status } from "../../domain/vocabulary";
import type { PlanChange } from "../../store/plan-change";
import { checkedRequest, type CheckedNodes } from "../checks/checks-before-done";
import { field } from "../input";
import { changeStatus } from "../life-cycle/change-status";
import { findRelease } from "../releases/find-release";
import { setRelease } from "../releases/set-release";
import { applyRecheckVerdict, recheckWords } from "../requirements/recheck-verdict";
import { stampsUpToDate } from "../requirements/stamps";
import { useClaimantName } from "../work/ownership";

const priorityOrInherit: Words<(typeof PRIORITIES)[number] | "inherit"> = {
  all: [...PRIORITIES, "inherit"],
  read: (typed) => priorityWords.read(typed) ?? (/^(?:inherit|)$/i.test(typed) ? "inherit" : undefined),
};

function editableFields(): Record<EditableKey, z.ZodOptional<z.ZodType<TypedValue>>> {
  const fields = EDITABLE_PROPERTIES.map(({ key, type, description }) => [
    key,
    field[type.input.kind](description).optional(),
  ]);
  return Object.fromEntries(fields) as ReturnType<typeof editableFields>;
}

/** What can be set on one node or on many. */
// eslint-disable-next-line @typescript-eslint/explicit-module-boundary-types -- the schema is the type
export const nodePropertyFields = () => ({
  status: field.word(statusWords).optional(),
  priority: field.word(priorityOrInherit).optional(),
  release: field.line('A release, "none", or "" to inherit').optional(),
  ...editableFields(),
  recheck: field.word(recheckWords).optional(),
});

export type NodeProperties = z.output<z.ZodObject<ReturnType<typeof nodePropertyFields>>>;

interface StatusOptions {
  /** Goes into the log with the change of status. */
  readonly text?: string;
  readonly checked?: CheckedNodes;
}

export function setNodeProperties(
  change: PlanChange,
  node: PlanNode,
  input: NodeProperties,
  options: StatusOptions = {},
): void {
  const { plan, tracker } = change;
  const { status, priority, files, recheck } = input;
  change.requireWritable(node);
  if (status === "done" && input.verify && change.caller.role === "agent")
    throw new Refusal("bad-input", "Commands that are set along with done would never run.", {
      fix: "Set verify first.",
    });
  const flagged = recheck ? flagsOn(plan, node).map(({ requirement }) => requirement) : [];
  if (recheck && flagged.length > 0) applyRecheckVerdict(change, node, flagged, recheck);
  if (status) setStatus(change, node, status, options, input.assignee);
  if (input.release !== undefined)
    setRelease(change, node, input.release ? findRelease(plan, input.release) : undefined);
  if (files) tracker.observeFlags(plan, subtrees([node]));
  change.set(node, {
    ...(priority && { priority: priority === "inherit" ? undefined : priority }),
    ...plainChanges(EDITABLE_PROPERTIES, ({ key }) => input[key as EditableKey]),
  });
}

function setStatus(
  change: PlanChange,
  node: PlanNode,
  to: Status,
  { text, checked }: StatusOptions,
  assignee?: TypedValue,
): void {
  const { plan, caller } = change;
  const isAgentsOwn = caller.role === "agent" && to !== node.status;
  // Work that an agent finishes is stamped with its requirements, whichever tool it uses.
  const isFinishing = isAgentsOwn && to === "done" && node.status !== "in-review" && bindingOn(plan, node).length > 0;
  useClaimantName(change, node);
  const action = text && node.status === "done" && to === "todo" ? "send-back" : "set";
  const request = { action, to, text, ...checkedRequest(plan, node, checked) } as const;
  changeStatus(change, node, request, {
    ...checked?.get(node.ref)?.work?.properties,
    ...(isFinishing && stampsUpToDate(plan, node)),
  });
  change.caller = caller;
  // An agent that names nobody else means itself, and would otherwise be refused its own work as someone else's.
  const isStart = isAgentsOwn && isUnderWay(node) && (assignee || node.note.assignee || caller.name) === caller.name;
  if (isStart) change.claim(node);
}
