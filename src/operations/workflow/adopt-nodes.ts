import { bodyOf } from "../../domain/note";
import { labelOf, type Workflow } from "../../domain/plan/item";
import type { PlanNode } from "../../domain/plan/node";
import { readLog } from "../../notes/log";
import type { PlanChange } from "../../store/plan-change";
import { propertiesOf, setLinks } from "../../store/references";
import { named } from "../naming";
import { inline, some } from "../wording";

const ADDED = "nodes_added";

export function addNodes(change: PlanChange, workflow: Workflow, nodes: readonly PlanNode[]): void {
  const added = nodes.filter((node) => !workflow.targets.some((own) => node.isWithin(own)));
  if (added.length === 0) return;
  const event = gathersNodes(workflow) ? ADDED : "nodes_named";
  const links = added.map((node) => change.linkTo(node));
  setLinks(change, workflow, "node", [...propertiesOf(workflow.note).list("node"), ...links]);
  change.log(workflow, `${event}: ${inline(some(added, 10, named))}`);
}

/** It was started on no node. */
export function gathersNodes({ note, targets }: Workflow): boolean {
  return targets.length === 0 || readLog(bodyOf(note)).some(({ text }) => text.startsWith(ADDED));
}

/** Gives new top-level nodes to the workflow that is being planned without a node. Answers with lines for the reply. */
export function adoptNodes(change: PlanChange, created: readonly PlanNode[]): string[] {
  const roots = created.filter((node) => !node.parent);
  const [workflow, other] = change.plan.workflows.filter(
    (each) => each.note.phase === "planning" && !each.note.broken && gathersNodes(each),
  );
  if (!workflow || roots.length === 0) return [];
  if (other) {
    return [
      'Several workflows are being planned. If this is the plan of one, pass its top-level nodes as "nodes" with plan_written.',
    ];
  }
  addNodes(change, workflow, roots);
  return [`The new top-level nodes belong to the workflow ${labelOf(workflow)}, and are held until plan_written.`];
}
