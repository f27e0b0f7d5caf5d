import { askToApplyCanvas } from "../apply-canvas";
import type { MenuEntry } from "../host";
import { askForWorkflow } from "../workflow/workflow-dialogs";
import type { ActionTarget } from "./action-target";
import { NODE_ACTIONS, type NodeActionId } from "./node-action-list";
import { askForNode, confirmDelete, pickDependency, pickParent, rename } from "./node-dialogs";
import { pickPriority, pickRelease, pickStatus } from "./property-menus";
import { askForRequirement } from "./requirement-dialog";

const HANDLERS: Record<NodeActionId, (subject: ActionTarget) => unknown> = {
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

export function runNodeAction(id: NodeActionId, subject: ActionTarget): unknown {
  return HANDLERS[id](subject);
}

/** A view's own entry. It takes the place of the common one that it names, or that has its title. */
export interface ViewMenuEntry extends MenuEntry {
  readonly replaces?: NodeActionId;
}

export function showNodeMenu(subject: ActionTarget, own: readonly ViewMenuEntry[] = []): void {
  const common = NODE_ACTIONS.filter(
    ([id, { title, forMany }]) =>
      (forMany || subject.nodes.length === 1) && !own.some((entry) => entry.replaces === id || entry.title === title),
  ).map(([id, action]): MenuEntry => ({ ...action, run: () => runNodeAction(id, subject) }));
  const first = common.filter(({ section }) => section === "open");
  subject.host.showMenu([...new Set([...first, ...own, ...common])], subject.place);
}
