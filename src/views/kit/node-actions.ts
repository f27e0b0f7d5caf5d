import type { PlanNode } from "../../domain/plan/node";
import type { Plan } from "../../domain/plan/plan";
import { askToApplyCanvas } from "../apply-canvas";
import type { Host, MenuEntry, MenuPlace } from "../host";
import { askForWorkflow } from "../workflow/workflow-dialogs";
import { NODE_ACTIONS, type NodeActionId } from "./node-action-list";
import { askForNode, confirmDelete, pickDependency, pickParent, rename } from "./node-dialogs";
import { pickPriority, pickRelease, pickStatus } from "./property-menus";
import { askForRequirement } from "./requirement-dialog";

/** The nodes that an action is for. `node` is the one that was pointed at, and is among them. */
export interface Subject {
  readonly host: Host;
  readonly plan: Plan;
  readonly node: PlanNode;
  readonly nodes: readonly PlanNode[];
  readonly place: MenuPlace;
}

const RUN: Record<NodeActionId, (subject: Subject) => unknown> = {
  open: ({ host, node }) => host.openNote(node.path),
  focus: ({ host, node }) => host.openView("wbs", { focus: node.ref }),
  "add-child": ({ host, plan, node, place }) => askForNode(host, plan, place.within, { parent: node }),
  rename,
  move: pickParent,
  status: pickStatus,
  priority: pickPriority,
  release: pickRelease,
  depend: pickDependency,
  "add-requirement": ({ host, plan, nodes, place }) => askForRequirement(host, plan, place.within, nodes),
  "apply-canvas": ({ host, plan, node, place }) => askToApplyCanvas(host, plan, place.within, { parent: node }),
  "start-workflow": ({ host, plan, node, place }) => askForWorkflow(host, plan, place.within, node),
  delete: confirmDelete,
};

export function runNodeAction(id: NodeActionId, subject: Subject): unknown {
  return RUN[id](subject);
}

/** `own` are a view's own entries. One with the title of a common entry takes its place. */
export function showNodeMenu(subject: Subject, own: readonly MenuEntry[] = []): void {
  const common = NODE_ACTIONS.filter(([, { forMany }]) => forMany || subject.nodes.length === 1).map(
    ([id, action]): MenuEntry =>
      own.find(({ title }) => title === action.title) ?? { ...action, run: () => runNodeAction(id, subject) },
  );
  subject.host.showMenu([...own.filter((entry) => !common.includes(entry)), ...common], subject.place);
}
