import { MarkdownView, type App, type Component } from "obsidian";

/** Obsidian saves typing two seconds late. */
const UNSAVED_MS = 3_000;

/**
 * Answers with the function that saves what was just typed, so that a change is not decided on the old text. Other
 * editors are left alone: one may be behind its file, and saving it could undo an agent's edit.
 */
export function watchTyping({ workspace }: App, owner: Component): () => Promise<void> {
  const typedAt = new WeakMap<object, number>();
  owner.registerEvent(workspace.on("editor-change", (_editor, view) => typedAt.set(view, Date.now())));
  return async () => {
    for (const { view } of workspace.getLeavesOfType("markdown")) {
      if (view instanceof MarkdownView && Date.now() - (typedAt.get(view) ?? 0) < UNSAVED_MS) await view.save();
    }
  };
}
