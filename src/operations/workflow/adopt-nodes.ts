import { isUnderWay } from "../../domain/claims";
import { eventsOf } from "../../domain/life-cycle/log-events";
import { bodyOf } from "../../domain/note";
import { labelOf, type Workflow } from "../../domain/plan/item";
import { topmost, type PlanNode } from "../../domain/plan/node";
import { isInScope } from "../../domain/scope";
import { roundOf } from "../../domain/workflow/files";
import { readLog } from "../../notes/log";
import { PlanChange } from "../../store/plan-change";
import { propertiesOf, setLinks } from "../../store/references";
import { named } from "../find-notes";
import type { Session } from "../session";
import { inline, truncate } from "../text-format";
import { tasksInHand } from "../work/ownership";
import { assignedWorkflow } from "../work/work-scope";
import { filesOf } from "./workflow-files";

/** Makes nodes the workflow's own. */
export function addNodes(change: PlanChange, workflow: Workflow, nodes: readonly PlanNode[]): void {
  const added = nodes.filter((node) => !isInScope(node, [workflow]));
  if (added.length === 0) return;
  const step = wasStartedWithoutNode(workflow) ? "nodes_added" : "nodes_named";
  const property = workflow.note.planned ? "planned" : "node";
  const links = added.map((node) => change.linkTo(node));
  setLinks(change, workflow, property, [...propertiesOf(workflow.note).list(property), ...links]);
  change.log(workflow, { type: "workflow", step, text: inline(truncate(added, 10, named)) });
}

/** It was started on no node. */
export function wasStartedWithoutNode({ note, targets }: Workflow): boolean {
  return targets.length === 0 || eventsOf(readLog(bodyOf(note)), "workflow").some(({ step }) => step === "nodes_added");
}

/** Gives new nodes to the workflow that they are planned for, if there is one. Returns lines for the reply. */
export function adoptNodes(session: Session, change: PlanChange, created: readonly PlanNode[]): string[] {
  const { plan, claims, caller } = change;
  const assigned = assignedWorkflow(session, plan);
  const isPlanning = (workflow: Workflow): boolean => {
    const { phase } = workflow.note;
    if (phase === "architecting") return roundOf(filesOf(plan, workflow)) > 1;
    // While it is being built, only its own coder adds to its plan.
    const isCoder = (): boolean =>
      workflow === assigned || tasksInHand(plan, claims, caller).some((task) => isInScope(task, [workflow]));
    return phase === "planning" || (phase === "implementing" && isCoder());
  };
  const candidates = (assigned ? [assigned] : plan.workflows)
    .filter((workflow) => !workflow.note.broken && isPlanning(workflow))
    .map((workflow) => ({ workflow, nodes: topmost(created).filter((node) => isAtPlanLocation(node, workflow)) }))
    .filter(({ nodes }) => nodes.length > 0);
  const [first, other] = candidates;
  if (!first) return [];
  if (other) {
    return [
      'Several workflows are being planned. If this is the plan of one, pass its topmost nodes as "nodes" with plan_written.',
    ];
  }
  addNodes(change, first.workflow, first.nodes);
  const waitText = first.workflow.note.phase === "implementing" ? "" : ", and are held until plan_written";
  return [
    `The new nodes belong to the workflow ${labelOf(first.workflow)}${waitText}. If they are other work, take them out of its note.`,
  ];
}

/** Whether a node is a direct child of the workflow's node. Subtasks and bugs of other work there don't count. */
function isAtPlanLocation(node: PlanNode, workflow: Workflow): boolean {
  const { parent, foundIn } = node;
  if (isInScope(node, [workflow]) || (foundIn && !isInScope(foundIn, [workflow]))) return false;
  return parent ? workflow.targets.includes(parent) && !isUnderWay(parent) : wasStartedWithoutNode(workflow);
}
