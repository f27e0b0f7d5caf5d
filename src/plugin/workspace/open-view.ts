import { Platform, type App } from "obsidian";
import { VIEWS } from "../../views/catalog";

/** Adds our prefix, since all plugins share one namespace of view types. */
export function leafTypeOf(viewType: string): string {
  return `vault-architect-${viewType}`;
}

/** Brings a view to the front, reusing its tab if it has one, and merges `patch` into its state. */
export async function openView({ workspace }: App, viewType: string, patch?: object): Promise<void> {
  const view = VIEWS.find(({ type }) => type === viewType);
  if (!view) return;
  const type = leafTypeOf(viewType);
  const [open] = workspace.getLeavesOfType(type);
  const leaf = open ?? (view.inSidebar ? workspace.getRightLeaf(false) : null) ?? workspace.getLeaf("tab");
  // Sets the state on the leaf, since Obsidian may not have created a background tab's view yet.
  if (!open || patch) await leaf.setViewState({ type, state: { ...open?.getViewState().state, ...patch } });
  await workspace.revealLeaf(leaf);
  if (!view.inSidebar) workspace.setActiveLeaf(leaf, { focus: true });
}

/** Opens the work breakdown, with the inspector beside it if there is room. */
export async function openPlan(app: App): Promise<void> {
  if (!Platform.isMobile) await openView(app, "inspector");
  await openView(app, "wbs");
}
