/** Markdown as elements. Raw HTML in the text stays text. */
export function renderMarkdown(markdown: string, element: HTMLElement): () => void {
  let wanted = true;
  void import("markdown-it").then(({ default: markdownIt }) => {
    const parsed = new DOMParser().parseFromString(markdownIt({ html: false }).render(markdown), "text/html");
    if (wanted) element.replaceChildren(...parsed.body.childNodes);
  });
  return () => {
    wanted = false;
  };
}
