import { blocksChildren, isCounted } from "../life-cycle/status-traits";
import type { Workflow } from "../plan/item";
import { topmost, type PlanNode } from "../plan/node";
import type { Status } from "../vocabulary";

export interface Task {
  readonly node: PlanNode;
  /** Unfinished work below a blocked or draft parent is blocked. */
  readonly status: Status;
}

/** The nodes that a workflow owns, without those that lie within another of them. */
export function rootsOf({ planned }: Workflow): PlanNode[] {
  return topmost(planned);
}

/** The counted tasks at or below a workflow's nodes, in tree order. A draft counts if it is one of those nodes. */
export function tasksOf(workflow: Workflow): Task[] {
  const tasks: Task[] = [];
  const visit = (node: PlanNode, isBlockedAbove: boolean): void => {
    const { status, isTask } = node.rollUp;
    if (isTask) tasks.push({ node, status: isBlockedAbove && status === "todo" ? "blocked" : status });
    for (const child of node.children)
      if (isCounted(child.status)) visit(child, isBlockedAbove || blocksChildren(status));
  };
  for (const root of rootsOf(workflow)) if (root.status !== "cancelled") visit(root, false);
  return tasks;
}

/** Work in review is the person's to finish, not a coder's. */
export function isUnfinished({ status }: Task): boolean {
  return status !== "done" && status !== "in-review";
}
