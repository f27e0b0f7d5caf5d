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

export function subjectOf(host: Host, plan: Plan, node: PlanNode, place: MenuPlace): Subject {
  return { host, plan, node, nodes: [node], place };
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

/** A view's own entry. It takes the place of the common one that it names, or that has its title. */
export interface OwnEntry extends MenuEntry {
  readonly replaces?: NodeActionId;
}

export function showNodeMenu(subject: Subject, own: readonly OwnEntry[] = []): void {
  const common = NODE_ACTIONS.filter(
    ([id, { title, forMany }]) =>
      (forMany || subject.nodes.length === 1) && !own.some((entry) => entry.replaces === id || entry.title === title),
  ).map(([id, action]): MenuEntry => ({ ...action, run: () => runNodeAction(id, subject) }));
  const first = common.filter(({ section }) => section === "open");
  subject.host.showMenu([...new Set([...first, ...own, ...common])], subject.place);
}
