import type { PlanNode } from "../../domain/plan/node";
import type { Plan } from "../../domain/plan/plan";
import { askToApplyCanvas } from "../apply-canvas";
import type { Host, MenuEntry, MenuPlace } from "../host";
import { askForWorkflow } from "../workflow/workflow-dialogs";
import type { IconName } from "./icons";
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

export interface NodeAction {
  readonly id: string;
  readonly title: string;
  readonly icon: IconName;
  readonly section: string;
  /** It works on several nodes at once. */
  readonly forMany?: boolean;
  run(subject: Subject): unknown;
}

/** What can be done with a node from any view's menu, and as a command in Obsidian. */
export const NODE_ACTIONS: readonly NodeAction[] = [
  {
    id: "open",
    title: "Open note",
    icon: "file-text",
    section: "open",
    run: ({ host, node }) => host.openNote(node.path),
  },
  {
    id: "focus",
    title: "Focus in the work breakdown",
    icon: "focus",
    section: "open",
    run: ({ host, node }) => host.openView("wbs", { focus: node.ref }),
  },
  {
    id: "add-child",
    title: "Add child…",
    icon: "corner-down-right",
    section: "edit",
    run: ({ host, plan, node, place }) => askForNode(host, plan, place.within, { parent: node }),
  },
  { id: "rename", title: "Rename…", icon: "pencil", section: "edit", run: rename },
  { id: "move", title: "Move under…", icon: "move", section: "edit", forMany: true, run: pickParent },
  { id: "status", title: "Set status…", icon: "circle-check", section: "set", forMany: true, run: pickStatus },
  { id: "priority", title: "Set priority…", icon: "flag", section: "set", forMany: true, run: pickPriority },
  { id: "release", title: "Set release…", icon: "milestone", section: "set", forMany: true, run: pickRelease },
  { id: "depend", title: "Add dependency…", icon: "link", section: "set", run: pickDependency },
  {
    id: "add-requirement",
    title: "Add requirement…",
    icon: "scale",
    section: "set",
    forMany: true,
    run: ({ host, plan, nodes, place }) => askForRequirement(host, plan, place.within, nodes),
  },
  {
    id: "apply-canvas",
    title: "Add from a canvas…",
    icon: "blocks",
    section: "edit",
    run: ({ host, plan, node, place }) => askToApplyCanvas(host, plan, place.within, { parent: node }),
  },
  {
    id: "start-workflow",
    title: "Start a workflow…",
    icon: "workflow",
    section: "set",
    run: ({ host, plan, node, place }) => askForWorkflow(host, plan, place.within, node),
  },
  { id: "delete", title: "Delete…", icon: "trash-2", section: "danger", forMany: true, run: confirmDelete },
];

/** `own` are a view's own entries. One with the title of a common entry takes its place. */
export function showNodeMenu(subject: Subject, own: readonly MenuEntry[] = []): void {
  const common = NODE_ACTIONS.filter(({ forMany }) => forMany || subject.nodes.length === 1).map(
    (action): MenuEntry =>
      own.find(({ title }) => title === action.title) ?? { ...action, run: () => action.run(subject) },
  );
  subject.host.showMenu([...own.filter((entry) => !common.includes(entry)), ...common], subject.place);
}
