import { onThemeChange } from "../theme";

let renderer: typeof import("./to-elements") | undefined;

/** Renders into `element` and returns a clean-up function. `openLink` gets the target of a clicked link to a note. */
export function renderMarkdown(markdown: string, element: HTMLElement, openLink: (target: string) => void): () => void {
  let isMounted = true;
  const drawDiagrams = (): void => {
    for (const figure of element.querySelectorAll<HTMLElement>("figure.mermaid")) {
      void import("./draw-diagram").then(({ drawDiagram }) => drawDiagram(figure));
    }
  };
  const draw = ({ toElements }: NonNullable<typeof renderer>): void => {
    if (!isMounted) return;
    element.replaceChildren(...toElements(markdown, openLink));
    drawDiagrams();
  };
  // Renders synchronously once the renderer is loaded, so that the text doesn't appear later than the rest of the view.
  if (renderer) draw(renderer);
  else void import("./to-elements").then((loaded) => draw((renderer = loaded)));
  const stop = onThemeChange(drawDiagrams);
  return () => {
    isMounted = false;
    stop();
  };
}
