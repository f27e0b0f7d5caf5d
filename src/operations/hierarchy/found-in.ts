import { isClosed } from "../../domain/life-cycle/status-traits";
import { phrase } from "../../domain/phrase";
import type { PlanNode } from "../../domain/plan/node";
import { orderAfter } from "../../domain/plan/order";
import { Refusal } from "../../domain/refusal";
import { isBug } from "../../domain/roll-up";
import { PlanChange } from "../../store/plan-change";
import { moveUnder } from "./move-node";
import { childrenOf } from "./position";

/** Links a bug to the task in which it was found. As a child it would block that task, so it becomes a sibling. */
export function setFoundIn(change: PlanChange, bug: PlanNode, task: PlanNode | undefined): void {
  if (task?.isWithin(bug))
    throw new Refusal("bad-input", phrase`${bug} can't be found in itself, or in one of its parts.`);
  const tags = task && !isBug(bug.note) ? { tags: [...bug.note.tags, "bug"] } : {};
  change.set(bug, { found_in: task && change.linkTo(task), ...tags });
  if (!task || !bug.isWithin(task)) return;
  moveUnder(change, bug, task.parent, orderAfter(childrenOf(change.plan, task.parent)));
  change.tracker.report("filed-beside", bug, task.title);
}

/** A bug that is filed under a task in progress was found in that task, and is no part of it. */
export function fileBugBeside(change: PlanChange, node: PlanNode): void {
  const { parent } = node;
  if (!parent || !isBug(node.note) || isClosed(node.status)) return;
  const { own, isNew } = change.tracker.observe(parent);
  if (own === "in-progress" && !isNew && !node.foundIn) setFoundIn(change, node, parent);
}
