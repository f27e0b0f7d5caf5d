import { onThemeChange } from "../theme";

let renderer: typeof import("./to-elements") | undefined;

/** Fills `element`, and answers with the function that clears up. `follow` is given the target of a link to a note. */
export function renderMarkdown(markdown: string, element: HTMLElement, follow: (target: string) => void): () => void {
  let wanted = true;
  const drawDiagrams = (): void => {
    for (const figure of element.querySelectorAll<HTMLElement>("figure.mermaid")) {
      void import("./draw-diagram").then(({ drawDiagram }) => drawDiagram(figure));
    }
  };
  const draw = ({ toElements }: NonNullable<typeof renderer>): void => {
    if (!wanted) return;
    element.replaceChildren(...toElements(markdown, follow));
    drawDiagrams();
  };
  // Once loaded it draws at once, so that the text doesn't jump in after the rest of a view.
  if (renderer) draw(renderer);
  else void import("./to-elements").then((loaded) => draw((renderer = loaded)));
  const stop = onThemeChange(drawDiagrams);
  return () => {
    wanted = false;
    stop();
  };
}
