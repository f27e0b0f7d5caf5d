import { MarkdownView, type App, type Plugin } from "obsidian";
import { NODE, type Item } from "../../domain/plan/item";
import type { Plan } from "../../domain/plan/plan";
import { NODE_ACTIONS } from "../../views/actions/node-action-list";
import type { Host } from "../../views/host";
import { currentPlan, itemAt, selectedIn } from "../../views/navigation/current-plan";
import type { LazyHost } from "../host/lazy-host";
import { PlanView } from "../workspace/plan-view";
import { commandMenuPosition } from "./command-context";

export function registerNodeCommands(plugin: Plugin, lazyHost: LazyHost): void {
  for (const [id, action] of NODE_ACTIONS) {
    plugin.addCommand({
      id: `node-${id}`,
      name: `Node: ${action.title}`,
      icon: action.icon,
      checkCallback(isChecking) {
        const { plan, items = [] } = (lazyHost.current && activeItems(plugin.app, lazyHost.current)) ?? {};
        const nodes = items.filter(NODE.has);
        const node = nodes.at(-1);
        if (!plan || !node || (nodes.length > 1 && !action.forMany)) return false;
        if (isChecking) return true;
        lazyHost.use(async (host) => {
          const { runNodeAction } = await import("../../views/actions/node-actions");
          await runNodeAction(id, { host, plan, node, nodes, place: commandMenuPosition() });
        });
        return true;
      },
    });
  }
}

/** The note in the active editor, or the selection if one of our views is active. A hidden selection never counts. */
function activeItems({ workspace }: App, host: Host): { plan: Plan; items: Item[] } | undefined {
  const file = workspace.getActiveViewOfType(MarkdownView)?.file;
  const open = file && itemAt(host, file.path);
  if (open) return { plan: open.plan, items: [open.item] };
  const plan = workspace.getActiveViewOfType(PlanView) ? currentPlan(host) : undefined;
  return plan && { plan, items: selectedIn(host, plan) };
}
