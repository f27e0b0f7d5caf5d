import { Component, Keymap, MarkdownRenderer, type App } from "obsidian";
import { previewLink } from "./hover";
import { sanitizeMarkdown } from "./sanitize-markdown";

/** Renders with Obsidian's renderer, and adds the link handlers that it leaves out. */
export function renderMarkdown(app: App, markdown: string, element: HTMLElement, sourcePath: string): () => void {
  const owner = new Component();
  owner.load();
  // The renderer appends, and may finish after the text has changed again.
  const content = element.createDiv("va-rendered");
  void MarkdownRenderer.render(app, sanitizeMarkdown(markdown), content, sourcePath, owner);

  const onLink = (
    type: "click" | "mouseover",
    act: (text: string, event: MouseEvent, link: Element) => unknown,
  ): void =>
    owner.registerDomEvent(content, type, (event) => {
      const link = (event.target as Element).closest("a.internal-link");
      if (link) act(link.getAttribute("data-href") ?? "", event, link);
    });
  onLink("mouseover", (text, event, link) => previewLink(app, text, sourcePath, event, link));
  onLink("click", (text, event) => {
    event.preventDefault();
    return app.workspace.openLinkText(text, sourcePath, Keymap.isModEvent(event));
  });
  // Obsidian's checkboxes toggle when clicked, but here nothing would save that to the note.
  owner.registerDomEvent(content, "click", (event) => {
    if ((event.target as Element).matches(".task-list-item-checkbox")) event.preventDefault();
  });
  return () => {
    owner.unload();
    content.remove();
  };
}
