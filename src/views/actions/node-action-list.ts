import type { IconName } from "../controls/icons";

export interface NodeAction {
  readonly title: string;
  readonly icon: IconName;
  readonly section: string;
  /** Whether it can be applied to several nodes at once. */
  readonly forMany?: boolean;
}

const ACTIONS = {
  open: { title: "Open note", icon: "file-text", section: "open" },
  focus: { title: "Focus in the work breakdown", icon: "focus", section: "open" },
  "add-child": { title: "Add child…", icon: "corner-down-right", section: "edit" },
  rename: { title: "Rename…", icon: "pencil", section: "edit" },
  move: { title: "Move under…", icon: "move", section: "edit", forMany: true },
  status: { title: "Set status…", icon: "circle-check", section: "set", forMany: true },
  priority: { title: "Set priority…", icon: "flag", section: "set", forMany: true },
  release: { title: "Set release…", icon: "milestone", section: "set", forMany: true },
  depend: { title: "Add dependency…", icon: "link", section: "set" },
  "add-requirement": { title: "Add requirement…", icon: "scale", section: "set", forMany: true },
  "apply-canvas": { title: "Add from a canvas…", icon: "blocks", section: "edit" },
  "start-workflow": { title: "Start a workflow…", icon: "workflow", section: "set" },
  run: { title: "Run…", icon: "bot", section: "set" },
  delete: { title: "Delete…", icon: "trash-2", section: "danger", forMany: true },
} satisfies Record<string, NodeAction>;

export type NodeActionId = keyof typeof ACTIONS;

/**
 * The actions in every view's node menu, which are also commands in Obsidian. Their handlers are in `node-actions.ts`,
 * so that the plugin can register the commands without loading the operations.
 */
export const NODE_ACTIONS = Object.entries(ACTIONS) as readonly [NodeActionId, NodeAction][];
