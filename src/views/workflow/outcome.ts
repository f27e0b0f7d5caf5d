import type { Workflow } from "../../domain/plan/item";
import { isUnfinished, tasksOf } from "../../domain/workflow/tasks";
import { count } from "../../operations/text-format";

/** How far a workflow that waits for approval got. It may have been ended early. */
export function outcomeOf(workflow: Workflow): string {
  const tasks = tasksOf(workflow);
  const unfinished = tasks.filter(isUnfinished).length;
  if (unfinished > 0) return `It was ended with ${unfinished} of ${count(tasks.length, "task")} unfinished.`;
  const isAnyBuilt = tasks.some(({ status }) => status === "done" || status === "in-review");
  return isAnyBuilt ? "The work is finished." : "It was ended with no task done.";
}
