import { MarkdownView, type App, type Plugin } from "obsidian";
import { NODE, type Item } from "../../domain/plan/item";
import type { Plan } from "../../domain/plan/plan";
import { NODE_ACTIONS } from "../../views/actions/node-action-list";
import type { Host } from "../../views/host";
import { currentPlan, itemAt, selectedIn } from "../../views/navigation/current-plan";
import type { LazyHost } from "../host/lazy-host";
import { PlanView } from "../workspace/plan-view";
import { commandPlace } from "./place";

export function registerNodeCommands(plugin: Plugin, lazy: LazyHost): void {
  for (const [id, action] of NODE_ACTIONS) {
    plugin.addCommand({
      id: `node-${id}`,
      name: `Node: ${action.title}`,
      icon: action.icon,
      checkCallback(isChecking) {
        const { plan, items = [] } = (lazy.current && inFront(plugin.app, lazy.current)) ?? {};
        const nodes = items.filter(NODE.has);
        const node = nodes.at(-1);
        if (!plan || !node || (nodes.length > 1 && !action.forMany)) return false;
        if (isChecking) return true;
        lazy.use(async (host) => {
          const { runNodeAction } = await import("../../views/actions/node-actions");
          await runNodeAction(id, { host, plan, node, nodes, place: commandPlace() });
        });
        return true;
      },
    });
  }
}

/** The note being edited, or the selection of the view in use. Never a selection that is out of sight. */
function inFront({ workspace }: App, host: Host): { plan: Plan; items: Item[] } | undefined {
  const file = workspace.getActiveViewOfType(MarkdownView)?.file;
  const open = file && itemAt(host, file.path);
  if (open) return { plan: open.plan, items: [open.item] };
  const plan = workspace.getActiveViewOfType(PlanView) ? currentPlan(host) : undefined;
  return plan && { plan, items: selectedIn(host, plan) };
}
