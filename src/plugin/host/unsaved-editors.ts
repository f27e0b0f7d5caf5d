import { MarkdownView, type App, type Component } from "obsidian";

/** Obsidian saves typing two seconds late. */
const UNSAVED_MS = 3_000;

/**
 * Returns a function that saves the editors that were just typed in, so that an operation sees the latest text. Other
 * editors are left alone: one may be behind its file, and saving it could undo an agent's edit.
 */
export function trackUnsavedEditors({ workspace }: App, owner: Component): () => Promise<void> {
  const typedAt = new WeakMap<object, number>();
  owner.registerEvent(workspace.on("editor-change", (_editor, view) => typedAt.set(view, Date.now())));
  return async () => {
    for (const { view } of workspace.getLeavesOfType("markdown")) {
      if (view instanceof MarkdownView && Date.now() - (typedAt.get(view) ?? 0) < UNSAVED_MS) await view.save();
    }
  };
}
