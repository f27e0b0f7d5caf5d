import { facesChecks } from "../../domain/checks/checked-rules";
import { isClosed, isCounted } from "../../domain/life-cycle/status-traits";
import { phrase } from "../../domain/phrase";
import { NODE } from "../../domain/plan/item";
import { subtrees, type PlanNode } from "../../domain/plan/node";
import { Refusal } from "../../domain/refusal";
import type { NodeSnapshot } from "../../store/change-tracker";
import type { PlanChange } from "../../store/plan-change";
import { addReworkBox } from "../life-cycle/boxes";

/** Roll-up runs no check, so an agent must not reach `done` through it with work that none has seen. */
export function guardRollUps(change: PlanChange): void {
  const { plan, tracker } = change;
  const isRolledUp = ([node, before]: [PlanNode, NodeSnapshot]): boolean => {
    const isFinishedItself = before.requested.has("status") && node.rollUp.own === "done";
    return !before.isNew && before.status !== "done" && node.status === "done" && !isFinishedItself;
  };
  const rolledUp = tracker.observed(plan).filter((entry) => isRolledUp(entry) && facesChecks(plan, entry[0]));
  const dropped = rolledUp.length > 0 ? droppedWork(change) : undefined;
  // Deepest first, since a parent that stays open keeps its ancestors open too.
  for (const [node, before] of rolledUp.sort(([a], [b]) => b.depth - a.depth)) {
    if (node.status !== "done") continue;
    if (before.isTask || hasUncheckedWork(node)) {
      throw new Refusal("checks", phrase`That would make ${node} done without its checks.`, {
        fix: "Finish it, or a part of it, with complete_task first.",
      });
    }
    if (dropped) addReworkBox(change, node, `The code has no unfinished changes left from ${dropped.note.title}`);
  }
}

/** It was started itself, and no part of it has ever been completed. */
function hasUncheckedWork({ note, children }: PlanNode): boolean {
  return note.content.history.starts > 0 && !subtrees(children).some((part) => part.note.content.history.outcome);
}

/** A task that was started, and that this change has cancelled, deleted or moved away. Its changes are still there. */
function droppedWork({ plan, tracker }: PlanChange): NodeSnapshot | undefined {
  return [...tracker.snapshots].find(([ref, { note, status }]) => {
    if (isClosed(status) || note.content.history.starts === 0) return false;
    const node = plan.byRef(ref);
    return !node || !NODE.has(node) || !isCounted(node.status) || node.note.parent !== note.parent;
  })?.[1];
}
