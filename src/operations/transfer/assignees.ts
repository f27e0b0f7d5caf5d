import { backlogOf } from "../../domain/backlog";
import { NODE } from "../../domain/plan/item";
import type { Plan } from "../../domain/plan/plan";
import type { ImportedPlan } from "../../formats/imported-plan";
import { textOf } from "../../formats/note-text";
import { appendToDescription } from "../../notes/log";
import type { Placement } from "./placing/placement";

/**
 * Frees the unstarted work that still has the source's assignee, also if an earlier import made its note. Returns how
 * many nodes that was.
 */
export function removeAssignees({ change, placed }: Placement, { nodes }: ImportedPlan): number {
  let removed = 0;
  for (const { key, assignee } of nodes) {
    const [node, name] = [placed.get(key), textOf(assignee)];
    if (!node || !NODE.has(node) || node.note.assignee !== name) continue;
    if (node.rollUp.own !== "todo" && node.rollUp.own !== "draft") continue;
    change.set(node, { assignee: undefined });
    change.editBody(node, (body, eol) => appendToDescription(body, `In the source, it is assigned to ${name}.`, eol));
    removed++;
  }
  return removed;
}

/** Who the ready tasks are assigned to, if that is every one of them. No agent is then offered anything. */
export function assigneesOfAllReady(plan: Plan): string[] {
  const assignees = backlogOf(plan).ready.map(({ note }) => note.assignee);
  return assignees.every((name) => name !== undefined) ? [...new Set(assignees)] : [];
}
