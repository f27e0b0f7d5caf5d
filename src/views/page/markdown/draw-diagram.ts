import mermaid from "@mermaid-js/mermaid-base";
import { messageOf } from "../../../domain/refusal";

/** The common types. Each is packed into the bridge, at 5 to 60 kB. */
const registered = mermaid.registerPlugins([
  { id: "flowchart", loader: () => import("@mermaid-js/diagram-flowchart") },
  { id: "sequence", loader: () => import("@mermaid-js/diagram-sequence") },
  { id: "state", loader: () => import("@mermaid-js/diagram-state") },
  { id: "class", loader: () => import("@mermaid-js/diagram-class") },
  { id: "er", loader: () => import("@mermaid-js/diagram-er") },
  { id: "gantt", loader: () => import("@mermaid-js/diagram-gantt") },
  { id: "pie", loader: () => import("@mermaid-js/diagram-pie") },
]);

/** Draws a figure's Mermaid source as an `img`, because a browser runs no script and loads nothing inside an image. */
export async function drawDiagram(figure: HTMLElement): Promise<void> {
  const source = figure.dataset.source ?? "";
  const theme = document.body.classList.contains("theme-dark") ? "redux-dark-color" : "redux-color";
  try {
    await registered;
    const availableWidth = figure.clientWidth || undefined;
    const { svg, width, diagramType } = await mermaid.render("diagram", source, { config: { theme }, availableWidth });
    const src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
    figure.replaceChildren(Object.assign(new Image(width), { src, alt: `Diagram: ${diagramType}` }));
  } catch (error) {
    const isUnknown = (error as { code?: string }).code === "UNSUPPORTED_DIAGRAM";
    const reason = isUnknown ? "This type of diagram is not drawn in the browser." : messageOf(error).split("\n", 1)[0];
    figure.replaceChildren(
      Object.assign(document.createElement("pre"), { textContent: source }),
      Object.assign(document.createElement("figcaption"), { textContent: reason }),
    );
  }
}
