import type { StylesheetJson } from "cytoscape";

/** The stylesheet for the lines, in the theme's present colours. */
export function lineStyle(within: HTMLElement): StylesheetJson {
  const colour = coloursIn(within);
  const stroke = (variable: string) => ({ "line-color": colour(variable), "target-arrow-color": colour(variable) });
  const accent = colour("--interactive-accent");
  return [
    {
      selector: "core",
      style: { "active-bg-opacity": 0, "selection-box-color": accent, "selection-box-opacity": 0.15 },
    },
    { selector: "node", style: { width: 1, height: 1, "background-opacity": 0, events: "no" } },
    {
      selector: "edge",
      style: {
        width: 1.5,
        "curve-style": "straight",
        "source-endpoint": "inside-to-node",
        "target-endpoint": "inside-to-node",
        "overlay-opacity": 0,
      },
    },
    {
      selector: "edge[weights]",
      style: {
        "curve-style": "round-segments",
        "edge-distances": "node-position",
        "segment-weights": "data(weights)",
        "segment-distances": "data(distances)",
        "segment-radii": 8,
      },
    },
    { selector: ".branch", style: { ...stroke("--background-modifier-border-focus"), events: "no" } },
    { selector: ".waiting, .met", style: { "target-arrow-shape": "triangle", "arrow-scale": 0.9 } },
    { selector: ".waiting", style: { ...stroke("--text-muted"), "z-index": 1 } },
    { selector: ".met", style: stroke("--background-modifier-border-focus") },
    { selector: ".highlighted, .hovered", style: { ...stroke("--interactive-accent"), width: 2, "z-index": 2 } },
  ] as StylesheetJson;
}

/** A theme may use any CSS colour syntax, and cytoscape parses only a few. So each colour is painted and read back. */
function coloursIn(element: HTMLElement): (variable: string) => string {
  const style = element.ownerDocument.defaultView?.getComputedStyle(element);
  const pixel = element.ownerDocument.createElement("canvas").getContext("2d", { willReadFrequently: true });
  return (variable) => {
    if (!pixel || !style) return "gray";
    for (const layer of ["--background-primary", variable]) {
      pixel.fillStyle = style.getPropertyValue(layer);
      pixel.fillRect(0, 0, 1, 1);
    }
    return `rgb(${pixel.getImageData(0, 0, 1, 1).data.slice(0, 3).join()})`;
  };
}
