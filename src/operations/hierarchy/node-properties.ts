import type * as z from "zod";
import type { PlanNode } from "../../domain/plan/node";
import { flagsOn } from "../../domain/recheck";
import { PRIORITIES } from "../../domain/vocabulary";
import { priorityWords, statusWords, type Words } from "../../notes/spellings";
import type { PlanChange } from "../../store/plan-change";
import { field } from "../input";
import { findRelease } from "../releases/find-release";
import { releaseProperty } from "../releases/release-property";
import { recheckWords, settleRecheck } from "../requirements/settle-recheck";
import { asTag, listOrNothing } from "./create-node";
import { setStatus } from "./set-status";

const priorityOrInherit: Words<(typeof PRIORITIES)[number] | "inherit"> = {
  all: [...PRIORITIES, "inherit"],
  read: (typed) => priorityWords.read(typed) ?? (/^(?:inherit|)$/i.test(typed) ? "inherit" : undefined),
};

/** What can be set on one node or on many. */
// eslint-disable-next-line @typescript-eslint/explicit-module-boundary-types -- the schema is the type
export const nodePropertyFields = () => ({
  status: field.word(statusWords).optional(),
  priority: field.word(priorityOrInherit).optional(),
  release: field.line('A release, "none", or "" to inherit').optional(),
  assignee: field.line().optional(),
  tags: field.list().optional(),
  files: field.list("Globs of its code").optional(),
  recheck: field.word(recheckWords).optional(),
});

export type NodeProperties = z.output<z.ZodObject<ReturnType<typeof nodePropertyFields>>>;

/** `note` goes into the log with the change of status. */
export function setNodeProperties(change: PlanChange, node: PlanNode, input: NodeProperties, note?: string): void {
  const { plan } = change;
  const { status, priority, assignee, tags, files, recheck } = input;
  change.requireWritable(node);
  const flagged = recheck ? flagsOn(plan, node).map(({ requirement }) => requirement) : [];
  if (recheck && flagged.length > 0) settleRecheck(change, node, flagged, recheck);
  // An agent that names nobody else means itself, and would otherwise be refused its own work as someone else's.
  const isStart =
    status === "in-progress" &&
    node.status === "todo" &&
    node.rollUp.isLeaf &&
    change.caller.role === "agent" &&
    !assignee &&
    !node.note.assignee;
  if (status) setStatus(change, node, status, note);
  if (isStart) change.claim(node);
  const release = input.release ? findRelease(plan, input.release) : undefined;
  change.set(node, {
    ...(priority && { priority: priority === "inherit" ? undefined : priority }),
    ...(input.release !== undefined && { release: releaseProperty(change, release) }),
    ...(assignee !== undefined && { assignee: assignee || undefined }),
    ...(tags && { tags: listOrNothing(tags.map(asTag)) }),
    ...(files && { files: listOrNothing(files) }),
  });
}
