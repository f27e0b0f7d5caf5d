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
  // Once loaded it draws at once, so that the text doesn't jump in after the rest of a view.
  if (renderer) draw(renderer);
  else void import("./to-elements").then((loaded) => draw((renderer = loaded)));
  const stop = onThemeChange(drawDiagrams);
  return () => {
    isMounted = false;
    stop();
  };
}
