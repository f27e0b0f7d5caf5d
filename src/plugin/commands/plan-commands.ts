import type { Plugin } from "obsidian";
import type { LazyHost } from "../host/lazy-host";
import { commandMenuPosition } from "./command-context";
import type { PLAN_ACTIONS } from "./plan-actions";

/** The commands' names. Their handlers are in `plan-actions.ts`, which is loaded when one is first used. */
const COMMANDS: Record<keyof typeof PLAN_ACTIONS, { name: string; icon: string }> = {
  "go-to-node": { name: "Go to node…", icon: "search" },
  "next-task": { name: "Open the next task", icon: "circle-play" },
  "new-node": { name: "New top-level node…", icon: "plus" },
  "new-release": { name: "New release…", icon: "milestone" },
  "new-requirement": { name: "New project-wide requirement…", icon: "scale" },
  "start-workflow": { name: "Start a workflow…", icon: "workflow" },
  "new-project": { name: "New project…", icon: "folder-plus" },
  "switch-project": { name: "Switch project…", icon: "folder" },
  undo: { name: "Undo my last change to the plan", icon: "undo-2" },
  redo: { name: "Redo the change to the plan that I undid", icon: "redo-2" },
  validate: { name: "Check the plan for problems", icon: "triangle-alert" },
  repair: { name: "Repair the plan where the fix is certain", icon: "wrench" },
  sync: { name: "Sync the plan", icon: "refresh-cw" },
  import: { name: "Import a plan…", icon: "import" },
  export: { name: "Export the plan…", icon: "download" },
  "apply-canvas": { name: "Add a canvas to the plan…", icon: "blocks" },
};

export function registerPlanCommands(plugin: Plugin, lazyHost: LazyHost): void {
  const { app } = plugin;
  for (const id of Object.keys(COMMANDS) as (keyof typeof COMMANDS)[]) {
    const callback = (): void =>
      lazyHost.use(async (host) => {
        const { PLAN_ACTIONS } = await import("./plan-actions");
        await PLAN_ACTIONS[id]({ app, host, within: commandMenuPosition().within });
      });
    plugin.addCommand({ id, ...COMMANDS[id], callback });
  }
  plugin.addCommand({
    id: "embed",
    name: "Embed a subtree…",
    icon: "network",
    editorCallback: (editor) =>
      lazyHost.use(async (host) => (await import("../embed/insert-block")).insertBlock(app, host, editor)),
  });
}
