import { askToApplyCanvas } from "../apply-canvas";
import type { MenuEntry } from "../host";
import { askToRun } from "../run/run-dialog";
import { askForWorkflow } from "../workflow/workflow-dialogs";
import type { ActionTarget } from "./action-target";
import { NODE_ACTIONS, type NodeActionId } from "./node-action-list";
import { askForNode, confirmDelete, pickDependency, pickParent, rename } from "./node-dialogs";
import { pickPriority, pickRelease, pickStatus } from "./property-menus";
import { askForRequirement } from "./requirement-dialog";

const HANDLERS: Record<NodeActionId, (target: ActionTarget) => unknown> = {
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
  run: ({ host, plan, node, place }) => askToRun({ host, plan }, place.within, node),
  delete: confirmDelete,
};

export function runNodeAction(id: NodeActionId, target: ActionTarget): unknown {
  return HANDLERS[id](target);
}

/**
 * An entry that one view adds to the node menu. It hides the common entry named by `replaces`, or with the same title.
 */
export interface ViewMenuEntry extends MenuEntry {
  readonly replaces?: NodeActionId;
}

export function showNodeMenu(target: ActionTarget, viewEntries: readonly ViewMenuEntry[] = []): void {
  const common = NODE_ACTIONS.filter(
    ([id, { title, forMany }]) =>
      (forMany || target.nodes.length === 1) &&
      !viewEntries.some((entry) => entry.replaces === id || entry.title === title),
  ).map(([id, action]): MenuEntry => ({ ...action, run: () => runNodeAction(id, target) }));
  const first = common.filter(({ section }) => section === "open");
  target.host.showMenu([...new Set([...first, ...viewEntries, ...common])], target.place);
}
